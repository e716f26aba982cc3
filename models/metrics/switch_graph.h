#pragma once

#include <boost/range/irange.hpp>
#include <cstdint>
#include <limits>
#include <vector>

#include "weft/topology/network.h"

namespace weft {

/// A link as one of its two switches sees it.
using LinkEnd = std::uint32_t;

/// A network's switches as a simple undirected graph, in the compressed rows that METIS takes.
/// Each link remembers the ways in which it carries packets.
struct SwitchGraph {
  explicit SwitchGraph(const Network& network);

  SwitchId size() const { return static_cast<SwitchId>(first_end.size() - 1); }
  std::uint64_t links() const { return neighbour.size() / 2; }
  std::uint32_t degree(SwitchId at) const { return first_end[at + 1] - first_end[at]; }
  auto ends(SwitchId at) const { return boost::irange(first_end[at], first_end[at + 1]); }
  /// The two must be linked.
  LinkEnd end_towards(SwitchId from, SwitchId to) const;
  /// The steps in one search of the whole graph. Work is budgeted in steps, not in seconds, so
  /// that every machine gives the same answer.
  std::uint64_t search_steps() const { return neighbour.size() + std::uint64_t{4} * size(); }

  std::vector<LinkEnd> first_end;   ///< by switch, and one more
  std::vector<SwitchId> neighbour;  ///< by end; each switch's are in rising order
  std::vector<LinkEnd> opposite;    ///< by end
  std::vector<std::uint8_t> sends;  ///< by end: whether packets can leave by it
};

enum class Direction : std::uint8_t { Forwards, Backwards, Either };

/// Breadth-first search, which keeps its memory from one start to the next.
class Search {
 public:
  static constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();

  Search(const SwitchGraph& graph, Direction direction);

  /// Returns the switches that it reaches, the nearest first.
  const std::vector<SwitchId>& run(SwitchId start);

  std::uint32_t distance(SwitchId to) const { return distance_[to]; }
  std::uint64_t steps() const { return steps_; }

 private:
  std::vector<std::uint32_t> first_next_{0};
  std::vector<SwitchId> next_;
  std::vector<std::uint32_t> distance_;
  std::vector<SwitchId> reached_;
  std::uint64_t steps_ = 0;
};

/// Puts them in a random order, which is the same in every run.
void shuffle(std::vector<SwitchId>& switches);

}  // namespace weft
