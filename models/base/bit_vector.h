#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "weft/base/bits.h"

namespace weft {

/// Calls `visit(index)` for each bit set in `word_at(0)` to `word_at(word_count - 1)`.
template <class WordAt, class Visit>
void for_each_index(std::size_t word_count, WordAt&& word_at, Visit&& visit) {
  for (std::size_t word = 0; word < word_count; ++word) {
    for_each_bit(word_at(word),
                 [&](unsigned bit) { visit(static_cast<std::uint32_t>(word * 64 + bit)); });
  }
}

/// Bits whose 64-bit words are open to the caller, so that 64 ports are handled at once.
struct BitVector {
  explicit BitVector(std::size_t bits) : words(divide_up(bits, 64)) {}

  bool operator[](std::size_t index) const { return (words[index / 64] >> index % 64 & 1) != 0; }

  void set(std::size_t index, bool value) {
    std::uint64_t& word = words[index / 64];
    word = (word & ~(std::uint64_t{1} << index % 64)) | std::uint64_t{value} << index % 64;
  }

  /// Calls `visit(index)` for each bit that is set, and clears them.
  template <class Visit>
  void take_each(Visit&& visit) {
    for_each_index(
        words.size(), [&](std::size_t word) { return std::exchange(words[word], 0); }, visit);
  }

  std::vector<std::uint64_t> words;
};

}  // namespace weft
