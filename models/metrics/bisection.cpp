#include "weft/metrics/bisection.h"

#include <metis.h>

#include <algorithm>
#include <array>
#include <queue>

namespace weft {
namespace {

constexpr std::uint64_t metis_budget_steps = 1'000'000;  // shared among its tries
constexpr std::uint64_t metis_largest_steps = 5'000'000;
constexpr std::uint64_t metis_most_tries = 16;

/// By switch: 0 or 1.
using Sides = std::vector<idx_t>;

std::uint64_t width_of(const SwitchGraph& graph, const Sides& sides) {
  std::uint64_t width = 0;
  for (SwitchId at = 0; at < graph.size(); ++at) {
    for (const LinkEnd end : graph.ends(at)) width += sides[at] < sides[graph.neighbour[end]];
  }
  return width;
}

/// METIS balances only roughly. This moves the cheapest switches out of the larger side.
void rebalance(const SwitchGraph& graph, Sides& sides) {
  const auto ones = static_cast<SwitchId>(std::count(sides.begin(), sides.end(), 1));
  const idx_t larger = ones > graph.size() / 2 ? 1 : 0;
  SwitchId excess = std::max(ones, graph.size() - ones) - (graph.size() + 1) / 2;
  std::vector<int> gain(graph.size());
  std::priority_queue<std::pair<int, SwitchId>> best;
  for (SwitchId at = 0; excess > 0 && at < graph.size(); ++at) {
    if (sides[at] != larger) continue;
    for (const LinkEnd end : graph.ends(at)) {
      gain[at] += sides[graph.neighbour[end]] == larger ? -1 : 1;
    }
    best.emplace(gain[at], at);
  }
  while (excess > 0) {
    const SwitchId at = best.top().second;
    best.pop();
    if (sides[at] != larger) continue;  // gains only rise, so stale entries come after the move
    sides[at] = 1 - larger;
    --excess;
    for (const LinkEnd end : graph.ends(at)) {
      const SwitchId other = graph.neighbour[end];
      if (sides[other] == larger) best.emplace(gain[other] += 2, other);
    }
  }
}

std::uint64_t width_by_metis(const SwitchGraph& graph, idx_t seed) {
  std::vector<idx_t> first_end(graph.first_end.begin(), graph.first_end.end());
  std::vector<idx_t> neighbour(graph.neighbour.begin(), graph.neighbour.end());
  std::array<idx_t, METIS_NOPTIONS> options{};
  METIS_SetDefaultOptions(options.data());
  options[METIS_OPTION_SEED] = seed;
  auto switches = static_cast<idx_t>(graph.size());
  idx_t constraints = 1;
  idx_t parts = 2;
  idx_t width = 0;
  Sides sides(graph.size());
  const int status = METIS_PartGraphRecursive(
      &switches, &constraints, first_end.data(), neighbour.data(), nullptr, nullptr, nullptr,
      &parts, nullptr, nullptr, options.data(), &width, sides.data());
  if (status != METIS_OK) return graph.links();
  rebalance(graph, sides);
  return width_of(graph, sides);
}

/// Cuts each run of switches in the middle. Families number theirs so that this is often the best.
std::uint64_t width_by_number(const SwitchGraph& graph, std::vector<SwitchId> run_starts) {
  run_starts.push_back(graph.size());
  Sides sides(graph.size());
  for (std::size_t run = 0; run + 1 < run_starts.size(); ++run) {
    const SwitchId end = run_starts[run + 1];
    std::fill(sides.begin() + (run_starts[run] + end) / 2, sides.begin() + end, 1);
  }
  rebalance(graph, sides);
  return width_of(graph, sides);
}

}  // namespace

Bounds bound_bisection(const Network& network, const SwitchGraph& graph, const Netlist* routed) {
  if (graph.links() == 0) return {0, 0};
  Bounds bounds{bound_by_shortest_paths(graph), width_by_number(graph, {0})};
  const auto is_open = [&] { return bounds.lower < bounds.upper; };
  if (!network.stage_starts.empty()) {
    bounds.upper = std::min(bounds.upper, width_by_number(graph, network.stage_starts));
  }
  if (is_open() && routed != nullptr) {
    bounds.lower = std::max(bounds.lower, bound_by_routes(network, graph, *routed));
  }
  const std::uint64_t steps = graph.search_steps();
  const std::uint64_t tries =
      steps > metis_largest_steps ? 0 : std::min(1 + metis_budget_steps / steps, metis_most_tries);
  for (idx_t seed = 1; is_open() && seed <= static_cast<idx_t>(tries); ++seed) {
    bounds.upper = std::min(bounds.upper, width_by_metis(graph, seed));
  }
  return is_open() ? search_bisections(graph, bounds) : bounds;
}

}  // namespace weft
