#pragma once

#include <cstddef>
#include <cstdint>

namespace weft {

constexpr bool is_power_of_two(std::uint64_t value) {
  return value != 0 && (value & (value - 1)) == 0;
}

/// The bits needed to write `value`: 0 for 0, and 3 for 4 to 7.
constexpr unsigned bit_width(std::uint64_t value) {
  return value == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(value));
}

constexpr unsigned floor_log2(std::uint64_t value) { return bit_width(value >> 1); }

constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return (value + divisor - 1) / divisor;
}

/// Rotates the low `width` bits of `value`, and leaves the rest alone.
constexpr std::uint32_t rotate_left(std::uint32_t value, unsigned by, unsigned width) {
  const std::uint64_t field = value & low_bits(width);
  const std::uint64_t rotated = (field << by | field << by >> width) & low_bits(width);
  return static_cast<std::uint32_t>((value - field) | rotated);
}

/// The low `width` bits of `value`, in the opposite order.
constexpr std::uint32_t reverse_bits(std::uint32_t value, unsigned width) {
  std::uint32_t reversed = 0;
  for (unsigned bit = 0; bit < width; ++bit) reversed = reversed << 1 | (value >> bit & 1);
  return reversed;
}

/// A field of up to 64 bits in an array of words, low word first.
inline std::uint64_t read_field(const std::uint64_t* words, std::size_t offset, unsigned bits) {
  const std::uint64_t* const at = words + offset / 64;
  const unsigned shift = offset % 64;
  const std::uint64_t spill = shift + bits > 64 ? at[1] << (63 - shift) << 1 : 0;
  return (at[0] >> shift | spill) & low_bits(bits);
}

inline void write_field(std::uint64_t* words, std::size_t offset, unsigned bits,
                        std::uint64_t value) {
  std::uint64_t* const at = words + offset / 64;
  const unsigned shift = offset % 64;
  at[0] = (at[0] & ~(low_bits(bits) << shift)) | value << shift;
  if (shift + bits > 64)
    at[1] = (at[1] & ~low_bits(shift + bits - 64)) | value >> (63 - shift) >> 1;
}

/// Calls `visit(bit)` for each set bit, lowest first.
template <class Visit>
void for_each_bit(std::uint64_t word, Visit&& visit) {
  for (; word != 0; word &= word - 1) visit(static_cast<unsigned>(__builtin_ctzll(word)));
}

}  // namespace weft
