#include "weft/tb/verify/beat_matcher.h"

#include <bitset>

namespace weft {

BeatMatcher::BeatMatcher(const PortMap& ports, const Behaviour& behaviour)
    : bits_(ports.inputs.bits), words_(static_cast<unsigned>(divide_up(ports.data_bits(), 64))) {
  for (const Role field : {Role::Keep, Role::Strb}) {
    const unsigned bits = bits_[field];
    if (behaviour.carries(field) && bits > 0 && bits == ports.outputs.bits[field] &&
        ports.data_bits() % (8 * bits) == 0) {
      qualifiers_.push_back(field);
    }
  }
}

Flit BeatMatcher::mask_of(const Flit& flit) const {
  Flit mask;
  std::fill_n(mask.words.begin(), words_, ~std::uint64_t{0});
  mask.words[words_ - 1] = low_bits((bits_[Role::Data] - 1) % 64 + 1);
  for (const Role field : qualifiers_) {
    const unsigned bytes = bits_[Role::Data] / 8 / bits_[field];
    for_each_bit(~flit[field] & low_bits(bits_[field]), [&](unsigned part) {
      for (unsigned byte = part * bytes; byte < (part + 1) * bytes; ++byte) {
        write_field(mask.words.data(), std::size_t{8} * byte, 8, 0);
      }
    });
  }
  return mask;
}

unsigned BeatMatcher::bits_apart(const Flit& sent, const Flit& seen) const {
  const Flit mask = mask_of(sent);
  std::size_t count = 0;
  for (unsigned word = 0; word < words_; ++word) {
    count += std::bitset<64>{(sent.words[word] ^ seen.words[word]) & mask.words[word]}.count();
  }
  return static_cast<unsigned>(count);
}

}  // namespace weft
