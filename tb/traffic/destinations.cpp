#include "weft/tb/traffic/destinations.h"

#include <functional>
#include <numeric>
#include <utility>

#include "weft/base/bits.h"
#include "weft/tb/traffic/trace_file.h"
#include "weft/topology/families/families.h"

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

/// Who sends to whom, for as long as that is part of a permutation.
class Partners {
 public:
  explicit Partners(Endpoint endpoints)
      : unused_(endpoints), sink_of_(endpoints, unused_), is_taken_(endpoints) {}

  bool are_one_to_one() const { return !sink_of_.empty(); }

  void add(Endpoint source, Endpoint sink) {
    if (!are_one_to_one() || sink_of_[source] == sink) return;
    if (sink_of_[source] != unused_ || is_taken_[sink]) {
      sink_of_.clear();
    } else {
      sink_of_[source] = sink;
      is_taken_[sink] = true;
    }
  }

  Permutation permutation() const {
    Permutation whole = sink_of_;
    Endpoint spare = 0;
    for (Endpoint& sink : whole) {
      if (sink != unused_) continue;
      while (is_taken_[spare]) ++spare;
      sink = spare++;
    }
    return whole;
  }

 private:
  Endpoint unused_;
  Permutation sink_of_;
  std::vector<bool> is_taken_;
};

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

Permutation permutation_of(const Workload& workload, const FabricSpec& fabric) {
  if (!fabric.family->routes_permutations) return {};
  if (!workload.is_directed() && workload.flows.empty() && workload.trace.empty())
    return Destinations{workload, fabric.sides}.permutation();
  Partners partners{fabric.endpoints};
  if (workload.is_directed()) {
    for (const Send& send : workload.sends) partners.add(send.source, send.destination);
  } else if (!workload.flows.empty()) {
    for (const TrafficFlow& flow : workload.flows) partners.add(flow.source, flow.destination);
  } else {
    require_rereadable(workload.trace);
    const auto trace = TraceFile::open(workload.trace, fabric.endpoints, fabric.data_bits);
    for (auto packet = trace->next(); packet && partners.are_one_to_one(); packet = trace->next())
      partners.add(packet->source, packet->destination);
  }
  return partners.permutation();
}

}  // namespace weft
