#include "weft/tb/traffic/destinations.h"

#include <functional>
#include <numeric>
#include <utility>

#include "weft/base/bits.h"

namespace weft {
namespace {

/// Moves `steps_for(side)` along every dimension, going round.
template <class StepsFor>
Endpoint shifted(Endpoint source, const Sides& sides, StepsFor steps_for) {
  Endpoint result = 0;
  Endpoint stride = 1;
  for (const std::uint32_t side : sides) {
    result += (source / stride + steps_for(side)) % side * stride;
    stride *= side;
  }
  return result;
}

Endpoint partner_of(Endpoint source, Pattern pattern, Endpoint endpoints, const Sides& sides) {
  const unsigned bits = floor_log2(endpoints);
  switch (pattern) {
    case Pattern::Transpose: return rotate_left(source, bits / 2, bits);
    case Pattern::BitReverse: return reverse_bits(source, bits);
    case Pattern::BitComplement: return endpoints - 1 - source;
    case Pattern::Shuffle: return rotate_left(source, 1, bits);
    case Pattern::Tornado:
      return shifted(source, sides, [](unsigned side) { return (side + 1) / 2 - 1; });
    case Pattern::Neighbor: return shifted(source, sides, [](unsigned) { return 1U; });
    default: return source;
  }
}

}  // namespace

Destinations::Destinations(const Workload& workload, const Sides& sides)
    : endpoints_(std::accumulate(sides.begin(), sides.end(), 1U, std::multiplies<>{})),
      hotspot_(workload.hotspot),
      hotspot_fraction_(workload.hot_share()) {
  if (workload.pattern == Pattern::Uniform || workload.pattern == Pattern::Hotspot) return;
  for (Endpoint source = 0; source < endpoints_; ++source) {
    permutation_.push_back(partner_of(source, workload.pattern, endpoints_, sides));
  }
  if (workload.pattern == Pattern::RandomPermutation) {
    Random random{workload.seed, ForPermutation};
    for (Endpoint count = endpoints_; count > 1; --count) {
      std::swap(permutation_[count - 1], permutation_[random.below(count)]);
    }
  }
}

TrafficMatrix matrix_of(const Workload& workload, const Sides& sides) {
  return {Destinations{workload, sides}.permutation(), workload.hotspot, workload.hot_share()};
}

Permutation permutation_of(const Workload& workload, const Sides& sides) {
  const Destinations destinations{workload, sides};
  if (!workload.is_directed()) return destinations.permutation();
  const Endpoint unused = destinations.endpoints();
  Permutation sink_of(destinations.endpoints(), unused);
  std::vector<bool> is_taken(destinations.endpoints());
  for (const Send& send : workload.sends) {
    if (sink_of[send.source] == send.destination) continue;
    if (sink_of[send.source] != unused || is_taken[send.destination]) return {};
    sink_of[send.source] = send.destination;
    is_taken[send.destination] = true;
  }
  Endpoint spare = 0;
  for (Endpoint& sink : sink_of) {
    if (sink != unused) continue;
    while (is_taken[spare]) ++spare;
    sink = spare++;
  }
  return sink_of;
}

}  // namespace weft
