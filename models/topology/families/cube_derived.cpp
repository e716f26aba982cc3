#include <algorithm>

#include "weft/base/bits.h"
#include "weft/topology/families/families.h"

// The hypercube's relatives of bounded degree, as simple graphs with two-way links.
namespace weft::family {
namespace {

/// Joins each node to its two `neighbours`, without loops or doubled links.
template <class Neighbours>
Network simple_graph(SwitchId nodes, Neighbours neighbours) {
  std::vector<std::pair<SwitchId, SwitchId>> pairs;
  for (SwitchId node = 0; node < nodes; ++node) {
    for (const SwitchId other : neighbours(node)) {
      if (other != node) pairs.emplace_back(std::minmax(node, other));
    }
  }
  std::sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  std::vector<Edge> edges;
  edges.reserve(pairs.size());
  for (const auto& [low, high] : pairs) edges.push_back({low, high});
  return network_of_edges(nodes, edges);
}

/// Node (corner, place) is number corner * d + place. It joins the next place on its own corner,
/// and a node of the corner that differs in bit `place`: `step` places on.
Network cycles_at_corners(const FabricSpec& spec, unsigned step) {
  unsigned places = 2;
  while (places << places < spec.endpoints) ++places;
  return simple_graph(spec.endpoints, [&](SwitchId node) {
    const SwitchId corner = node / places;
    const unsigned place = node % places;
    return std::array{corner * places + (place + 1) % places,
                      (corner ^ 1U << place) * places + (place + step) % places};
  });
}

}  // namespace

Network cube_connected_cycles(const FabricSpec& spec) { return cycles_at_corners(spec, 0); }

Network wrapped_butterfly(const FabricSpec& spec) { return cycles_at_corners(spec, 1); }

Network shuffle_exchange(const FabricSpec& spec) {
  return simple_graph(spec.endpoints, [bits = digit_count(spec)](SwitchId node) {
    return std::array{node ^ 1, rotate_left(node, 1, bits)};
  });
}

Network de_bruijn(const FabricSpec& spec) {
  return simple_graph(spec.endpoints, [&](SwitchId node) {
    return std::array{2 * node % spec.endpoints, (2 * node + 1) % spec.endpoints};
  });
}

}  // namespace weft::family
