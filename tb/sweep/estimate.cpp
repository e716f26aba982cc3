#include "weft/tb/sweep/estimate.h"

#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace weft {

Estimate estimate_of(const std::vector<double>& samples) {
  const auto count = static_cast<double>(samples.size());
  const double mean = std::accumulate(samples.begin(), samples.end(), 0.0) / count;
  if (samples.size() == 1) return {mean, std::nullopt};
  double squares = 0;
  for (const double sample : samples) squares += (sample - mean) * (sample - mean);
  const double t = quantile(boost::math::students_t{count - 1}, 0.975);
  return {mean, t * std::sqrt(squares / (count - 1) / count)};
}

}  // namespace weft
