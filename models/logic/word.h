#pragma once

#include <cstdint>

// Block logic is a template on a Word, which holds one flit's control bits:
//
//   | valid | route | handle | last |      all zero when there is no flit
//
// The handle is the caller's own, and stands for the rest of the flit. A Word is a std::uint64_t
// for one block, or a SIMD vector with a block in each lane, and so the logic never branches on
// one. A Word has the operators & | ~ << and the three functions below; models/fast/lanes.h has the
// same for vectors.
namespace weft::logic {

constexpr bool any_top_bit(std::uint64_t word) { return word >> 63 != 0; }

constexpr std::uint64_t choose_by_top_bit(std::uint64_t condition, std::uint64_t if_set,
                                          std::uint64_t if_clear) {
  return if_clear ^ ((if_set ^ if_clear) & -(condition >> 63));
}

constexpr std::uint64_t low_bit_to_top(std::uint64_t word) { return word << 63; }

/// One signal of each block that a Word serves. Only the top bit counts, so a flit is its own
/// `valid`, and a flag crosses the same wiring as a flit.
template <class Word>
struct Flag {
  friend Flag operator!(Flag a) { return {~a.word}; }
  friend Flag operator&&(Flag a, Flag b) { return {a.word & b.word}; }
  friend Flag operator||(Flag a, Flag b) { return {a.word | b.word}; }
  friend bool any(Flag a) { return any_top_bit(a.word); }

  friend Word choose(Flag a, Word if_set, Word if_clear) {
    return choose_by_top_bit(a.word, if_set, if_clear);
  }
  friend Word keep_if(Flag a, Word kept) { return choose(a, kept, Word{}); }
  friend Word drop_if(Flag a, Word dropped) { return choose(a, Word{}, dropped); }

  Word word;
};

constexpr Flag<std::uint64_t> flag_of(bool value) { return {-std::uint64_t{value}}; }

template <class Word>
Flag<Word> is_flit(Word word) {
  return {word};
}

template <class Word>
Flag<Word> is_last(Word word) {
  return {low_bit_to_top(word)};
}

template <class Word>
Flag<Word> route_top_bit(Word word) {
  return {word << 1};
}

/// Where the fields of a flit lie in one lane of a Word.
template <class Lane>
struct FlitLayout {
  static constexpr unsigned lane_bits = 8 * sizeof(Lane);
  static constexpr Lane valid_bit = Lane{1} << (lane_bits - 1);
  static constexpr unsigned handle_shift = 1;

  explicit constexpr FlitLayout(unsigned route_bits)
      : route_shift(lane_bits - 1 - route_bits),
        route_mask(valid_bit - (Lane{1} << route_shift)),
        handle_mask((Lane{1} << route_shift) - (Lane{1} << handle_shift)) {}

  constexpr Lane pack(Lane route, Lane handle, bool last) const {
    return valid_bit | route << route_shift | handle << handle_shift | Lane{last};
  }
  constexpr bool valid(Lane word) const { return (word & valid_bit) != 0; }
  constexpr Lane route(Lane word) const { return (word & route_mask) >> route_shift; }
  constexpr Lane handle(Lane word) const { return (word & handle_mask) >> handle_shift; }
  constexpr bool last(Lane word) const { return (word & 1) != 0; }

  unsigned route_shift;
  Lane route_mask;
  Lane handle_mask;
};

}  // namespace weft::logic
