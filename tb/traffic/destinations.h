#pragma once

#include <vector>

#include "weft/base/random.h"
#include "weft/metrics/channel_load.h"
#include "weft/tb/traffic/workload.h"
#include "weft/topology/routing.h"

namespace weft {

using Sides = std::vector<std::uint32_t>;

/// Where a traffic pattern sends each packet.
class Destinations {
 public:
  Destinations(const Workload& workload, const Sides& sides);

  Endpoint endpoints() const { return endpoints_; }
  const Permutation& permutation() const { return permutation_; }  ///< empty if the pattern is none

  Endpoint draw(Endpoint source, Random& random) const {
    if (!permutation_.empty()) return permutation_[source];
    if (hotspot_fraction_ > 0 && random.chance(hotspot_fraction_)) return hotspot_;
    return random.below(endpoints_);
  }

 private:
  Endpoint endpoints_;
  Endpoint hotspot_;
  double hotspot_fraction_;
  Permutation permutation_;
};

/// The same pattern, for working out the load on each link.
TrafficMatrix matrix_of(const Workload& workload, const Sides& sides);

/// The permutation that a workload keeps to, if it does and the fabric's routes depend on that.
/// Sources that send nothing are given the sinks that are left over.
Permutation permutation_of(const Workload& workload, const FabricSpec& fabric);

}  // namespace weft
