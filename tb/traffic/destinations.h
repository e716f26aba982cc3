#pragma once

#include <vector>

#include "weft/base/random.h"
#include "weft/tb/traffic/workload.h"

namespace weft {

/// Where a traffic pattern sends each packet.
class Destinations {
 public:
  Destinations(const Workload& workload, Endpoint endpoints);

  Endpoint draw(Endpoint source, Random& random) const {
    if (!permutation_.empty()) return permutation_[source];
    if (hotspot_fraction_ > 0 && random.chance(hotspot_fraction_)) return hotspot_;
    return random.below(endpoints_);
  }

 private:
  Endpoint endpoints_;
  Endpoint hotspot_;
  double hotspot_fraction_;
  std::vector<Endpoint> permutation_;
};

}  // namespace weft
