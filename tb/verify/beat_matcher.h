#pragma once

#include <algorithm>

#include "weft/tb/verify/behaviour.h"

namespace weft {

/// Compares the data of beats. A byte that keep or strb leaves out may have any value.
class BeatMatcher {
 public:
  BeatMatcher(const PortMap& ports, const Behaviour& behaviour);

  /// Those of keep and strb that the switch carries, and that divide the data evenly.
  const std::vector<Role>& qualifiers() const { return qualifiers_; }

  bool is_partial(const Flit& flit) const {
    return std::any_of(qualifiers_.begin(), qualifiers_.end(),
                       [&](Role field) { return flit[field] != low_bits(bits_[field]); });
  }

  /// The data bits of a beat that count.
  Flit mask_of(const Flit& flit) const;

  unsigned bits_apart(const Flit& sent, const Flit& seen) const;

  bool has_same_data(const Flit& sent, const Flit& seen) const {
    std::uint64_t differ = 0;
    for (unsigned word = 0; word < words_; ++word) differ |= sent.words[word] ^ seen.words[word];
    return differ == 0 || (is_partial(sent) && bits_apart(sent, seen) == 0);
  }

  /// In its data, and in which bytes count.
  bool is_same(const Flit& sent, const Flit& seen) const {
    return std::all_of(qualifiers_.begin(), qualifiers_.end(),
                       [&](Role field) { return sent[field] == seen[field]; }) &&
           has_same_data(sent, seen);
  }

 private:
  ByField<unsigned> bits_;
  unsigned words_;
  std::vector<Role> qualifiers_;
};

}  // namespace weft
