#pragma once

#include <cstdint>

// Block logic is a template on a Word, which holds one flit's control bits:
//
//   | route | handle | last | valid |      all zero when there is no flit
//
// The handle is the caller's own, and stands for the rest of the flit. A Word is a std::uint64_t
// for one block, or a SIMD vector with a block in each lane, and so the logic never branches on
// one. This file gives the operations on the first; models/fast/lanes.h gives the same on the
// second.
namespace weft::logic {

inline constexpr unsigned valid_bit = 1;
inline constexpr unsigned last_bit = 2;
inline constexpr unsigned handle_shift = 2;

constexpr bool is_flit(std::uint64_t word) { return word != 0; }
constexpr bool is_last(std::uint64_t word) { return (word & last_bit) != 0; }
constexpr bool top_bit(std::uint64_t word) { return word >> 63 != 0; }
constexpr bool any(bool flag) { return flag; }

constexpr std::uint64_t keep_if(bool flag, std::uint64_t word) {
  return word & -std::uint64_t{flag};
}
constexpr std::uint64_t drop_if(bool flag, std::uint64_t word) { return keep_if(!flag, word); }
constexpr std::uint64_t choose(bool flag, std::uint64_t if_set, std::uint64_t if_clear) {
  return if_clear ^ keep_if(flag, if_set ^ if_clear);
}

/// One bit for each block that a Word serves.
template <class Word>
using FlagOf = decltype(is_flit(Word{}));

/// Puts the fields of a flit into one lane of a Word, and takes them out.
template <class Lane>
struct FlitLayout {
  explicit constexpr FlitLayout(unsigned route_bits)
      : route_shift(8 * sizeof(Lane) - route_bits), route_mask(~Lane{0} << route_shift) {}

  constexpr Lane pack(Lane route, Lane handle, bool last) const {
    return route << route_shift | handle << handle_shift | (last ? last_bit : 0) | valid_bit;
  }
  constexpr Lane route(Lane word) const { return word >> route_shift; }
  constexpr Lane handle(Lane word) const { return (word & ~route_mask) >> handle_shift; }

  unsigned route_shift;
  Lane route_mask;
};

}  // namespace weft::logic
