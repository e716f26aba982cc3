#include "weft/tb/settings/graph_keys.h"

#include <fmt/format.h>

namespace weft {

Edge parse_edge(const std::string& text, bool may_have_stages) {
  const std::vector<std::string> parts =
      split(text, text.find(':') == std::string::npos ? "-" : ":");
  if (parts.size() != 2 && !(may_have_stages && parts.size() == 3)) {
    throw InputError(
        fmt::format("{} is not a link; write {}", quote(text),
                    may_have_stages ? "[A, B] or [A, B, LATENCY], in a list" : "SWITCH:SWITCH"));
  }
  Edge edge{parse_count32(parts[0]), parse_count32(parts[1])};
  if (parts.size() == 3) edge.stages = parse_count32(parts[2]);
  return edge;
}

void add_to_graph(CustomGraph& graph, std::size_t key, const Assignment& given) {
  if (graph.edges.empty()) graph.place = given.place;
  for (std::size_t item = 0; item < given.values.size(); ++item) {
    const std::string& place = given.item_places.empty() ? given.place : given.item_places[item];
    at_place(place, [&] {
      if (graph_keys[key] == "endpoints") {
        graph.endpoints.push_back(parse_count32(given.values[item]));
        graph.endpoint_places.push_back(place);
        return;
      }
      graph.edges.push_back(parse_edge(given.values[item], /*may_have_stages=*/true));
      graph.edges.back().is_two_way = graph_keys[key] == "links";
      graph.edge_places.push_back(place);
    });
  }
}

}  // namespace weft
