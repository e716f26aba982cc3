#include "weft/tb/traffic/destinations.h"

#include <utility>

#include "weft/base/bits.h"

namespace weft {
namespace {

Endpoint partner_of(Endpoint source, Pattern pattern, Endpoint endpoints) {
  const unsigned bits = floor_log2(endpoints);
  switch (pattern) {
    case Pattern::Transpose: return rotate_left(source, bits / 2, bits);
    case Pattern::BitReverse: return reverse_bits(source, bits);
    case Pattern::BitComplement: return endpoints - 1 - source;
    case Pattern::Shuffle: return rotate_left(source, 1, bits);
    case Pattern::Tornado: return (source + (endpoints + 1) / 2 - 1) % endpoints;
    case Pattern::Neighbor: return (source + 1) % endpoints;
    default: return source;
  }
}

}  // namespace

Destinations::Destinations(const Workload& workload, Endpoint endpoints)
    : endpoints_(endpoints),
      hotspot_(workload.hotspot),
      hotspot_fraction_(workload.pattern == Pattern::Hotspot ? workload.hotspot_fraction : 0) {
  if (workload.pattern == Pattern::Uniform || workload.pattern == Pattern::Hotspot) return;
  for (Endpoint source = 0; source < endpoints; ++source) {
    permutation_.push_back(partner_of(source, workload.pattern, endpoints));
  }
  if (workload.pattern == Pattern::RandomPermutation) {
    Random random{workload.seed, ForPermutation};
    for (Endpoint count = endpoints; count > 1; --count) {
      std::swap(permutation_[count - 1], permutation_[random.below(count)]);
    }
  }
}

}  // namespace weft
