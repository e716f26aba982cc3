#include "weft/tb/verify/packet_maker.h"

#include <numeric>

namespace weft {
namespace {

std::uint8_t signature_of(std::uint64_t word) {
  for (const unsigned shift : {32, 16, 8}) word ^= word >> shift;
  return static_cast<std::uint8_t>(word);
}

}  // namespace

PacketMaker::PacketMaker(const PortMap& ports, const Behaviour& behaviour, Random& random)
    : ports_(ports),
      behaviour_(behaviour),
      matcher_(ports, behaviour),
      random_(random),
      whole_(ports.whole_beat()),
      signatures_(std::size_t{1} << std::min(ports.data_bits(), 8U)),
      turns_(ports.lanes()) {
  std::iota(signatures_.begin(), signatures_.end(), 0);
  for (auto left = static_cast<unsigned>(signatures_.size()); left > 0; --left) {
    std::swap(signatures_[left - 1], signatures_[random.below(left)]);
    owners_[signatures_[left - 1]] = static_cast<std::uint8_t>((left - 1) % ports.lanes());
  }
  std::iota(turns_.begin(), turns_.end(), 0);
}

PlannedPacket PacketMaker::make(unsigned input, unsigned vc, unsigned output, unsigned beats,
                                Cycle cycle) {
  Flit header = whole_;
  header[Role::Dest] = random_.pick(behaviour_.routes.between(input, output));
  // A side-band that does not come out may well be an instruction to the switch.
  for (const Role field : {Role::Id, Role::Source, Role::User}) {
    if (ports_.outputs.has(field)) draw(header, field);
  }
  PlannedPacket packet{input, vc, cycle, std::vector<Beat>(beats, {header})};
  packet.beats.back().flit[Role::Last] = 1;
  for (Beat& beat : packet.beats) {
    if (behaviour_.reads_first_dest_only && &beat != packet.beats.data())
      draw(beat.flit, Role::Dest);
    leave_out_bytes(beat.flit);
    if (ports_.outputs.has(Role::User) && !behaviour_.has_user_by_packet)
      draw(beat.flit, Role::User);
    draw(beat.flit, Role::Data);
    // Where packets may pass each other, two of a lane must not look the same.
    const bool is_corner = random_.below(16) == 0 && !behaviour_.may_reorder && ports_.vcs == 1;
    if (is_corner) {
      const Flit all = matcher_.mask_of(whole_);
      const std::uint64_t ones = -(random_.bits() & 1);
      for (unsigned word = 0; word < Flit::data_words; ++word)
        beat.flit.words[word] = all.words[word] & ones;
    }
    sign(beat.flit, input * ports_.vcs + vc, is_corner);
  }
  return packet;
}

void PacketMaker::draw(Flit& flit, Role field) {
  std::uint64_t* word = &flit[field];
  for (unsigned left = ports_.inputs.bits[field]; left > 0; left -= std::min(left, 64U)) {
    *word++ = random_.bits() & low_bits(left);
  }
}

/// Mostly from the top of a packet's last beat. Never the first byte, which may hold the signature.
void PacketMaker::leave_out_bytes(Flit& flit) {
  if (matcher_.qualifiers().empty()) return;
  const unsigned draw = random_.below(16);
  const bool is_sparse = draw == 0 && behaviour_.carries_sparse_beats;
  if (!is_sparse && (draw < 8 || !flit.is_last())) return;
  for (const Role field : matcher_.qualifiers()) {
    flit[field] &= field == Role::Keep && !is_sparse
                       ? flit[field] >> random_.below(ports_.inputs.bits[field])
                       : random_.bits() | 1;
  }
  if (ports_.inputs.has(Role::Keep)) flit[Role::Strb] &= flit[Role::Keep];
}

void PacketMaker::sign(Flit& flit, unsigned lane, bool is_corner) {
  const unsigned bits = ports_.data_bits();
  std::uint64_t sum = 0;
  unsigned byte = 0;
  if (matcher_.is_partial(flit)) {
    const Flit mask = matcher_.mask_of(flit);
    for (unsigned word = 0; 64 * word < bits; ++word) sum ^= flit.words[word] & mask.words[word];
  } else {
    for (unsigned word = 0; 64 * word < bits; ++word) sum ^= flit.words[word];
    byte = random_.below(std::max(bits / 8, 1U));
  }
  if (is_corner && owners_[signature_of(sum)] == lane) return;
  unsigned& turn = turns_[lane];
  const std::uint64_t change = signature_of(sum) ^ signatures_[turn];
  flit.words[byte / 8] ^= change << byte % 8 * 8;
  turn = turn + ports_.lanes() < signatures_.size() ? turn + ports_.lanes() : lane;
}

}  // namespace weft
