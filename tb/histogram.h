#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "weft/base/bits.h"

namespace weft {

/// Counts values in under a megabyte, however many and however large. The mean and the maximum are
/// exact. So is a percentile below 4096; above that it is at most 0.05% too high.
class Histogram {
 public:
  void add(std::uint64_t value) {
    const std::size_t bin = bin_of(value);
    if (bin >= counts_.size()) counts_.resize(bin + 1);
    ++counts_[bin];
    ++count_;
    sum_ += static_cast<double>(value);
    max_ = std::max(max_, value);
  }

  std::uint64_t count() const { return count_; }
  double mean() const { return sum_ / static_cast<double>(count_); }
  std::uint64_t max() const { return max_; }

  /// The least value that `percent` of the values do not exceed. There must be at least one.
  std::uint64_t percentile(unsigned percent) const {
    const std::uint64_t rank = std::max<std::uint64_t>(divide_up(count_ * percent, 100), 1);
    std::size_t bin = 0;
    for (std::uint64_t seen = counts_[0]; seen < rank;) seen += counts_[++bin];
    return std::min(top_of(bin), max_);
  }

 private:
  static constexpr unsigned kept_bits = 12;
  static constexpr std::size_t bins_per_doubling = std::size_t{1} << (kept_bits - 1);

  static std::size_t bin_of(std::uint64_t value) {
    const unsigned dropped = bit_width(value >> kept_bits);
    return dropped * bins_per_doubling + (value >> dropped);
  }

  static std::uint64_t top_of(std::size_t bin) {
    const auto dropped =
        static_cast<unsigned>(std::max<std::size_t>(bin / bins_per_doubling, 1) - 1);
    return (bin - dropped * bins_per_doubling) << dropped | low_bits(dropped);
  }

  std::vector<std::uint64_t> counts_;
  std::uint64_t count_ = 0;
  double sum_ = 0;
  std::uint64_t max_ = 0;
};

}  // namespace weft
