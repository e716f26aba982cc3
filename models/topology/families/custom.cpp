#include <fmt/format.h>

#include <algorithm>
#include <boost/pending/disjoint_sets.hpp>
#include <set>

#include "weft/topology/families/families.h"

namespace weft {
namespace {

const std::string& place_of(const CustomGraph& graph, std::size_t edge) {
  return edge < graph.edge_places.size() ? graph.edge_places[edge] : graph.place;
}

void check_edges(const CustomGraph& graph) {
  std::set<std::pair<SwitchId, SwitchId>> arcs;
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    const Edge& edge = graph.edges[index];
    at_place(place_of(graph, index), [&] {
      require_range("latency", edge.stages.value_or(0), 0, max_link_stages);
      if (edge.from == edge.to) {
        throw InputError(fmt::format("switch {} is linked to itself; remove that link", edge.from));
      }
      if (!arcs.emplace(edge.from, edge.to).second ||
          (edge.is_two_way && !arcs.emplace(edge.to, edge.from).second)) {
        throw InputError(fmt::format("switches {} and {} are already linked; list each link once",
                                     edge.from, edge.to));
      }
    });
  }
}

void check_endpoints(const CustomGraph& graph) {
  const SwitchId linked = count_switches({graph.edges, {}});
  for (std::size_t index = 0; index < graph.endpoints.size(); ++index) {
    if (graph.endpoints[index] < linked) continue;
    throw InputError(fmt::format(
        "{}: endpoint {} is on switch {}, which no link names; use 0 to {}",
        index < graph.endpoint_places.size() ? graph.endpoint_places[index] : graph.place, index,
        graph.endpoints[index], linked - 1));
  }
}

void check_connected(const CustomGraph& graph) {
  const SwitchId switches = count_switches(graph);
  boost::disjoint_sets_with_storage<> parts{switches};
  for (const Edge& edge : graph.edges)
    parts.union_set(std::size_t{edge.from}, std::size_t{edge.to});
  for (std::size_t at = 1; at < switches; ++at) {
    if (parts.find_set(at) == parts.find_set(std::size_t{0})) continue;
    const auto named = std::find_if(graph.edges.begin(), graph.edges.end(), [&](const Edge& edge) {
      return edge.from == at || edge.to == at;
    });
    throw InputError(
        fmt::format("{}: switch {} has no path to switch 0; link them, and number the "
                    "switches from 0 with no gaps",
                    place_of(graph, named - graph.edges.begin()), at));
  }
}

}  // namespace

SwitchId count_switches(const CustomGraph& graph) {
  SwitchId highest = 0;
  const auto see = [&](SwitchId at, const std::string& place) {
    at_place(place, [&] { require_range("switch", at, 0, max_endpoints - 1); });
    highest = std::max(highest, at);
  };
  for (std::size_t index = 0; index < graph.edges.size(); ++index) {
    see(std::max(graph.edges[index].from, graph.edges[index].to), place_of(graph, index));
  }
  for (const SwitchId at : graph.endpoints) see(at, graph.place);
  return highest + 1;
}

void family::check_custom(const FabricSpec& spec) {
  check_edges(spec.graph);
  check_endpoints(spec.graph);
  check_connected(spec.graph);
}

Network family::custom(const FabricSpec& spec) {
  Network network =
      network_of_edges(count_switches(spec.graph), spec.graph.edges, spec.graph.endpoints);
  network.place = spec.graph.place;
  return network;
}

}  // namespace weft
