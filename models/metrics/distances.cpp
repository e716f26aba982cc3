#include "weft/metrics/distances.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <numeric>
#include <unordered_map>

namespace weft {
namespace {

constexpr std::uint64_t distance_budget_steps = 300'000'000;

/// By switch: one that is equally far from every sink. Two switches without sinks are alike if
/// they send to switches that are alike, so a multistage network needs only one search.
std::vector<SwitchId> find_alike(const Network& network, const SwitchGraph& graph) {
  std::vector<bool> has_sink(graph.size());
  for (const SwitchPort exit : network.exits) has_sink[exit.at] = true;
  std::vector<SwitchId> alike(graph.size());
  std::iota(alike.begin(), alike.end(), 0);
  std::unordered_map<std::vector<SwitchId>, SwitchId, boost::hash<std::vector<SwitchId>>> seen;
  std::vector<SwitchId> onward;
  for (SwitchId at = graph.size(); at-- > 0;) {
    if (has_sink[at]) continue;
    onward.clear();
    for (const LinkEnd end : graph.ends(at)) {
      if (graph.sends[end]) onward.push_back(alike[graph.neighbour[end]]);
    }
    std::sort(onward.begin(), onward.end());
    alike[at] = seen.try_emplace(onward, at).first->second;
  }
  return alike;
}

void require_reachable(const Network& network, const SwitchGraph& graph,
                       const std::vector<SwitchId>& alike, Search& forwards) {
  Search backwards{graph, Direction::Backwards};
  std::vector<bool> reaches_all(graph.size());
  for (Endpoint source = 0; source < network.endpoints(); ++source) {
    const SwitchId start = network.entries[source].at;
    if (reaches_all[alike[start]]) continue;
    forwards.run(start);
    for (Endpoint sink = 0; sink < network.endpoints(); ++sink) {
      if (forwards.distance(network.exits[sink].at) != Search::unreached) continue;
      throw InputError(fmt::format(
          "endpoint {} cannot reach endpoint {}; add or restore a path from switch {} to switch {}",
          source, sink, start, network.exits[sink].at));
    }
    for (const SwitchId upstream : backwards.run(start)) reaches_all[alike[upstream]] = true;
  }
}

}  // namespace

Distances measure_distances(const Network& network, const SwitchGraph& graph) {
  const std::vector<SwitchId> alike = find_alike(network, graph);
  Search search{graph, Direction::Forwards};
  require_reachable(network, graph, alike, search);

  std::vector<Endpoint> sources_like(graph.size());
  std::vector<SwitchId> starts;
  for (const SwitchPort entry : network.entries) {
    if (sources_like[alike[entry.at]]++ == 0) starts.push_back(entry.at);
  }
  shuffle(starts);

  std::uint32_t diameter = 0;
  Endpoint farthest = 0;
  std::uint64_t sink_steps = 0;
  const auto sum_from = [&](SwitchId start) {
    search.run(start);
    std::uint64_t sum = 0;
    for (Endpoint sink = 0; sink < network.endpoints(); ++sink) {
      const std::uint32_t distance = search.distance(network.exits[sink].at);
      sum += distance;
      if (distance > diameter) farthest = sink;
      diameter = std::max(diameter, distance);
    }
    sink_steps += network.endpoints();
    return sum;
  };
  std::uint64_t total = 0;
  std::uint64_t sources = 0;
  for (const SwitchId start : starts) {
    total += sum_from(start) * sources_like[alike[start]];
    sources += sources_like[alike[start]];
    if (search.steps() + sink_steps > distance_budget_steps) break;
  }
  const bool are_exact = sources == network.endpoints();
  // A sample seldom holds a corner, but the endpoint farthest from it mostly is one.
  if (!are_exact) sum_from(network.entries[farthest].at);
  return {diameter, static_cast<double>(total) / static_cast<double>(sources * network.endpoints()),
          are_exact};
}

}  // namespace weft
