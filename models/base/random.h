#pragma once

#include <cstdint>

namespace weft {

/// Scrambles 64 bits, one to one. The shifts and multipliers are those of SplitMix64.
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

/// A seeded stream of random numbers in 8 bytes, so that every source can have its own.
/// The standard distributions differ between libraries, and a seed must give one run everywhere.
class Random {
 public:
  /// Streams that differ in `seed`, `purpose` or `index` are unrelated.
  constexpr Random(std::uint64_t seed, std::uint64_t purpose, std::uint64_t index = 0)
      : state_(scramble(scramble(scramble(seed + step) + purpose) + index)) {}

  constexpr std::uint64_t bits() { return scramble(state_ += step); }

  /// Uniform over 0 to `bound` - 1.
  constexpr std::uint32_t below(std::uint32_t bound) {
    // 42 bits keep the product in range and the bias negligible for bounds up to 2^22.
    return static_cast<std::uint32_t>((bits() >> 22) * bound >> 42);
  }

  /// One of `items`, which is not empty.
  template <class Items>
  constexpr auto pick(const Items& items) {
    return items[below(static_cast<std::uint32_t>(items.size()))];
  }

  /// Uniform over (0, 1].
  constexpr double fraction() {
    return static_cast<double>(static_cast<std::int64_t>(bits() >> 11) + 1) * 0x1p-53;
  }

  constexpr bool chance(double probability) { return fraction() <= probability; }

 private:
  static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;
  std::uint64_t state_;
};

}  // namespace weft
