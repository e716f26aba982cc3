#pragma once

#include <cstdint>
#include <vector>

#include "weft/base/random.h"
#include "weft/tb/traffic/workload.h"

namespace weft {

/// A weighted mix of packet lengths.
class PacketLengths {
 public:
  explicit PacketLengths(const std::vector<PacketLength>& lengths) {
    double total = 0;
    for (const PacketLength& length : lengths) total += length.weight;
    double so_far = 0;
    for (const PacketLength& length : lengths) {
      const double share = length.weight / total;
      const auto flits = static_cast<double>(length.flits);
      choices_.push_back({length.flits, so_far += share});
      mean_ += share * flits;
      mean_square_ += share * flits * flits;
    }
  }

  std::uint32_t draw(Random& random) const {
    if (choices_.size() == 1) return choices_[0].flits;
    const double point = random.fraction();
    std::size_t index = 0;
    for (std::size_t i = 0; i + 1 < choices_.size(); ++i)
      index += point > choices_[i].up_to ? 1 : 0;
    return choices_[index].flits;
  }

  double mean() const { return mean_; }
  double mean_square() const { return mean_square_; }

 private:
  struct Choice {
    std::uint32_t flits;
    double up_to;  // the share of this length and those before it
  };

  std::vector<Choice> choices_;
  double mean_ = 0;
  double mean_square_ = 0;
};

}  // namespace weft
