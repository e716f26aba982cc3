#pragma once

#include <optional>
#include <vector>

namespace weft {

/// The mean of a figure over several seeds.
struct Estimate {
  double mean = 0;
  std::optional<double> margin;  ///< half of its 95% confidence interval; none with one seed
};

/// By Student's t. There must be a sample.
Estimate estimate_of(const std::vector<double>& samples);

}  // namespace weft
