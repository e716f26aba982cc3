#include "weft/tb/program/embedding.h"
#include "weft/tb/footprint.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "weft/topology/route.h"

namespace weft {
namespace {

/// Where a row or a column goes. Folded, those of the second half lie between those of the first.
Rank place_line(Rank line, Rank side, Embedding embedding) {
  if (embedding == Embedding::Gray) return line ^ line >> 1;
  if (embedding == Embedding::Fold) return 2 * line < side ? 2 * line : 2 * (side - line) - 1;
  return line;
}

/// Among the first `endpoints`.
Partition place_graph(const ProgramGraph& graph, Embedding embedding, const FabricSpec& fabric,
                      Endpoint endpoints, std::uint64_t seed) {
  Partition partition(endpoints);
  std::iota(partition.begin(), partition.end(), 0);
  if (embedding == Embedding::Random) {
    Random random{seed, ForPermutation};
    for (Endpoint last = endpoints - 1; last > 0; --last)
      std::swap(partition[last], partition[random.below(last + 1)]);
  } else if (embedding == Embedding::InOrder) {
    Endpoint next = 0;
    for (const Rank rank : graph.in_order()) partition[rank] = next++;
  } else if (graph.is_grid()) {
    const Rank side = graph.side;
    const Endpoint row_length =
        fabric.sides.size() == 2 && endpoints == fabric.endpoints ? fabric.sides[0] : side;
    for (Rank rank = 0; rank < graph.ranks; ++rank)
      partition[rank] = place_line(rank / side, side, embedding) * row_length +
                        place_line(rank % side, side, embedding);
  }
  partition.resize(graph.ranks);
  return partition;
}

}  // namespace

Embedding best_embedding(const ProgramGraph& graph, const FabricSpec& fabric, unsigned count) {
  if (!graph.is_grid() && graph.shape != ProgramGraph::Shape::Tree) return Embedding::Linear;
  std::vector choices{Embedding::Linear, graph.is_grid() ? Embedding::Fold : Embedding::InOrder};
  if (graph.is_grid() && is_power_of_two(graph.side)) choices.push_back(Embedding::Gray);
  const Netlist netlist = wire_netlist(build_network_to_inspect(fabric, Inspection::Path), fabric);
  const auto rank_of = [&](Embedding choice) {
    const EmbeddingCost cost = cost_of(graph, embed(graph, choice, fabric, count), netlist);
    return std::pair{cost.dilation, cost.congestion};
  };
  return *std::min_element(choices.begin(), choices.end(),
                           [&](Embedding a, Embedding b) { return rank_of(a) < rank_of(b); });
}

std::vector<Partition> embed(const ProgramGraph& graph, Embedding embedding,
                             const FabricSpec& fabric, unsigned count, std::uint64_t seed) {
  const auto require = [&](Embedding kind, bool suits, const char* what) {
    if (embedding != kind || suits) return;
    throw InputError(fmt::format("{} places {}, and this program runs on {}; use another placement",
                                 name_in(embedding_names, kind), what, describe(graph)));
  };
  require(Embedding::Gray, graph.is_grid() && is_power_of_two(graph.side),
          "a grid whose side is a power of two");
  require(Embedding::Fold, graph.is_grid(), "a grid");
  require(Embedding::InOrder, graph.shape == ProgramGraph::Shape::Tree, "a tree");
  const Endpoint each = fabric.endpoints / count;
  std::vector<Partition> partitions(count, place_graph(graph, embedding, fabric, each, seed));
  for (unsigned index = 0; index < count; ++index) {
    for (Endpoint& endpoint : partitions[index]) endpoint += index * each;
  }
  return partitions;
}

EmbeddingCost cost_of(const ProgramGraph& graph, const std::vector<Partition>& partitions,
                      const Netlist& netlist) {
  EmbeddingCost cost;
  std::vector<unsigned> edges_on(netlist.channels.size());
  for (const auto& [from, to] : graph.edges()) {
    for (const Partition& partition : partitions) {
      const std::vector<ChannelId> path = channels_on_path(netlist, partition[from], partition[to]);
      // The first and the last are the endpoints' own.
      cost.dilation = std::max(cost.dilation, static_cast<unsigned>(path.size() - 2));
      for (auto link = path.begin() + 1; link + 1 != path.end(); ++link)
        cost.congestion = std::max(cost.congestion, ++edges_on[*link]);
    }
  }
  return cost;
}

}  // namespace weft
