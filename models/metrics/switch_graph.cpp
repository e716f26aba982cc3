#include "weft/metrics/switch_graph.h"

#include <algorithm>
#include <numeric>

#include "weft/base/random.h"

namespace weft {

SwitchGraph::SwitchGraph(const Network& network) : first_end(network.switches + 1) {
  std::vector<std::uint64_t> pairs;
  pairs.reserve(2 * network.arcs.size());
  for (const Arc& arc : network.arcs) {
    if (arc.from.at == arc.to.at) continue;
    pairs.push_back(std::uint64_t{arc.from.at} << 32 | arc.to.at);
    pairs.push_back(std::uint64_t{arc.to.at} << 32 | arc.from.at);
  }
  // Merging is much quicker than quicksort on the long runs that families make.
  std::stable_sort(pairs.begin(), pairs.end());
  pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
  for (const std::uint64_t pair : pairs) {
    ++first_end[(pair >> 32) + 1];
    neighbour.push_back(static_cast<SwitchId>(pair));
  }
  std::partial_sum(first_end.begin(), first_end.end(), first_end.begin());

  // The ends that point at a switch come in the same order as its own.
  std::vector<LinkEnd> next_end = first_end;
  for (const SwitchId other : neighbour) opposite.push_back(next_end[other]++);
  sends.resize(neighbour.size());
  for (const Arc& arc : network.arcs) {
    if (arc.from.at != arc.to.at) sends[end_towards(arc.from.at, arc.to.at)] = 1;
  }
}

LinkEnd SwitchGraph::end_towards(SwitchId from, SwitchId to) const {
  const auto all = neighbour.begin();
  return static_cast<LinkEnd>(
      std::lower_bound(all + first_end[from], all + first_end[from + 1], to) - all);
}

Search::Search(const SwitchGraph& graph, Direction direction) : distance_(graph.size(), unreached) {
  for (SwitchId at = 0; at < graph.size(); ++at) {
    for (const LinkEnd end : graph.ends(at)) {
      const LinkEnd sender = direction == Direction::Forwards ? end : graph.opposite[end];
      if (direction == Direction::Either || graph.sends[sender]) {
        next_.push_back(graph.neighbour[end]);
      }
    }
    first_next_.push_back(static_cast<std::uint32_t>(next_.size()));
  }
}

const std::vector<SwitchId>& Search::run(SwitchId start) {
  for (const SwitchId at : reached_) distance_[at] = unreached;
  reached_.resize(distance_.size());
  reached_[0] = start;
  distance_[start] = 0;
  std::size_t count = 1;
  for (std::size_t head = 0; head < count && count < distance_.size(); ++head) {
    const SwitchId at = reached_[head];
    const std::uint32_t last = first_next_[at + 1];
    for (std::uint32_t index = first_next_[at]; index < last; ++index) {
      const SwitchId next = next_[index];
      if (distance_[next] != unreached) continue;
      distance_[next] = distance_[at] + 1;
      reached_[count++] = next;
    }
    steps_ += last - first_next_[at];
  }
  steps_ += 4 * count;
  reached_.resize(count);
  return reached_;
}

void shuffle(std::vector<SwitchId>& switches) {
  Random random{0, 0};
  for (std::size_t left = switches.size(); left > 1; --left) {
    std::swap(switches[left - 1], switches[random.bits() % left]);
  }
}

}  // namespace weft
