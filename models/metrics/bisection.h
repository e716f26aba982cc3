#pragma once

#include "weft/metrics/metrics.h"
#include "weft/metrics/switch_graph.h"

// A bisection parts the switches into halves that differ by at most one. Its width is the number
// of links between them.
namespace weft {

/// Bounds on the least width, by each method in turn until they meet. `routed` may be null.
Bounds bound_bisection(const Network& network, const SwitchGraph& graph, const Netlist* routed);

/// A lower bound, from a flow along shortest paths.
std::uint64_t bound_by_shortest_paths(const SwitchGraph& graph);

/// A lower bound, from a flow along the netlist's routes. It is 0 unless each switch has one
/// endpoint, and there is time to follow every route.
std::uint64_t bound_by_routes(const Network& network, const SwitchGraph& graph,
                              const Netlist& netlist);

/// Narrows `known` by branch and bound, which closes the gap if it ends within its budget.
Bounds search_bisections(const SwitchGraph& graph, Bounds known);

}  // namespace weft
