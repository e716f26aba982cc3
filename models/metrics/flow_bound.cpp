#include <algorithm>
#include <cmath>
#include <numeric>

#include "weft/metrics/bisection.h"
#include "weft/metrics/route_loads.h"

// Let every switch send a unit to each of some roots. However the switches are halved, a known
// amount must cross, and no link carries more than the busiest: so the cut has at least their
// quotient in links (Leighton). That holds for any roots, and more of them only make it tighter.
namespace weft {
namespace {

constexpr std::uint64_t flow_budget_steps = 50'000'000;

std::uint64_t links_to_carry(std::uint64_t crossing, const SwitchGraph& graph,
                             const std::vector<double>& load_by_end) {
  double busiest = 1;
  for (LinkEnd end = 0; end < load_by_end.size(); ++end) {
    busiest = std::max(busiest, load_by_end[end] + load_by_end[graph.opposite[end]]);
  }
  constexpr double rounding_margin = 1 - 1e-9;
  return static_cast<std::uint64_t>(
      std::ceil(static_cast<double>(crossing) / busiest * rounding_margin));
}

/// The least that crosses when `roots` switches each hear from all. At most the larger half of all
/// can lie on the larger side, and the rest hear from that side.
std::uint64_t least_crossing(std::uint64_t roots, std::uint64_t switches) {
  const std::uint64_t larger_half = (switches + 1) / 2;
  const std::uint64_t on_larger_side = std::min(roots, larger_half);
  return on_larger_side * (switches / 2) + (roots - on_larger_side) * larger_half;
}

}  // namespace

std::uint64_t bound_by_shortest_paths(const SwitchGraph& graph) {
  std::vector<SwitchId> roots(graph.size());
  std::iota(roots.begin(), roots.end(), 0);
  shuffle(roots);
  roots.resize(std::min<std::size_t>(roots.size(), 1 + flow_budget_steps / graph.search_steps()));

  Search search{graph, Direction::Either};
  std::vector<double> load(graph.neighbour.size());
  std::vector<double> passing(graph.size());
  std::vector<LinkEnd> nearer;
  std::uint64_t crossing_if_parted = 0;
  bool is_connected = true;
  for (const SwitchId root : roots) {
    const std::vector<SwitchId>& reached = search.run(root);
    // Failed links can leave switches that have no endpoints adrift.
    is_connected = reached.size() == graph.size();
    crossing_if_parted +=
        reached.size() - std::min<std::size_t>(reached.size(), (graph.size() + 1) / 2);
    std::fill(passing.begin(), passing.end(), 1);
    for (auto at = reached.rbegin(); *at != root; ++at) {
      nearer.clear();
      for (const LinkEnd end : graph.ends(*at)) {
        if (search.distance(graph.neighbour[end]) < search.distance(*at)) nearer.push_back(end);
      }
      const double share = passing[*at] / static_cast<double>(nearer.size());
      for (const LinkEnd end : nearer) {
        load[end] += share;
        passing[graph.neighbour[end]] += share;
      }
    }
  }
  const std::uint64_t crossing =
      is_connected ? least_crossing(roots.size(), graph.size()) : crossing_if_parted;
  // If no switch lacks many links, each on one side has most of the other side as neighbours.
  std::uint64_t least_degree = graph.degree(0);
  for (SwitchId at = 1; at < graph.size(); ++at) {
    least_degree = std::min<std::uint64_t>(least_degree, graph.degree(at));
  }
  const std::uint64_t half = graph.size() / 2;
  const std::uint64_t by_degree = least_degree < half ? 0 : half * (least_degree - half + 1);
  return std::max(links_to_carry(crossing, graph, load), by_degree);
}

std::uint64_t bound_by_routes(const Network& network, const SwitchGraph& graph,
                              const Netlist& netlist) {
  if (network.endpoints() != graph.size() || !can_follow_all_routes(netlist)) return 0;
  std::vector<bool> is_taken(graph.size());
  for (Endpoint endpoint = 0; endpoint < network.endpoints(); ++endpoint) {
    const SwitchId at = network.entries[endpoint].at;
    if (is_taken[at] || network.exits[endpoint].at != at) return 0;
    is_taken[at] = true;
  }

  RouteLoads routes{netlist};
  for (Endpoint sink = 0; sink < network.endpoints(); ++sink) routes.add_all_to(sink, 1);
  std::vector<double> load(graph.neighbour.size());
  for (const Arc& arc : network.arcs) {
    if (arc.from.at == arc.to.at) continue;
    load[graph.end_towards(arc.from.at, arc.to.at)] +=
        routes.by_channel()[netlist.output(arc.from.at, arc.from.port)];
  }
  return links_to_carry(least_crossing(graph.size(), graph.size()), graph, load);
}

}  // namespace weft
