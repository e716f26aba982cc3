#include "weft/metrics/connectivity.h"

#include <algorithm>

namespace weft {
namespace {

constexpr std::uint64_t connectivity_budget_steps = 60'000'000;

/// Keeps the smallest cut so far, and counts link-disjoint paths (Menger) to look for a smaller.
/// A library's maximum flow would visit the whole graph for each target; these searches stay local.
class CutFinder {
 public:
  CutFinder(const SwitchGraph& graph, std::uint32_t least_possible)
      : graph_(graph), least_possible_(least_possible), came_by_(graph.size(), unseen) {}

  std::uint32_t smallest() const { return smallest_; }
  bool is_proven() const { return smallest_ <= least_possible_; }
  void offer(std::uint32_t cut) { smallest_ = std::min(smallest_, cut); }

  /// Tries the cuts between `root` and each target. Returns false if the budget runs out.
  /// Each target then joins the root: any cut still has a first target on its far side.
  bool try_cuts(SwitchId root, const std::vector<SwitchId>& targets, Direction direction) {
    is_root_.assign(graph_.size(), false);
    is_root_[root] = true;
    spare_.clear();
    for (LinkEnd end = 0; end < graph_.neighbour.size(); ++end) {
      spare_.push_back(graph_.sends[direction == Direction::Forwards ? graph_.opposite[end] : end]);
    }
    steps_ += graph_.search_steps();
    for (const SwitchId target : targets) {
      if (is_root_[target] || is_proven()) continue;
      std::uint32_t paths = 0;
      for (; paths < smallest_ && add_path(target); ++paths) {
        if (steps_ > connectivity_budget_steps) return false;
      }
      offer(paths);
      for (; !used_.empty(); used_.pop_back()) push_flow(graph_.opposite[used_.back()]);
      is_root_[target] = true;
    }
    return true;
  }

 private:
  static constexpr LinkEnd unseen = std::numeric_limits<LinkEnd>::max();

  void push_flow(LinkEnd end) {
    --spare_[end];
    ++spare_[graph_.opposite[end]];
  }

  /// Searches from the target to the nearest root.
  bool add_path(SwitchId target) {
    queue_.assign(1, target);
    came_by_[target] = 0;
    for (std::size_t head = 0; head < queue_.size() && !is_root_[queue_.back()]; ++head) {
      for (const LinkEnd end : graph_.ends(queue_[head])) {
        ++steps_;
        const SwitchId next = graph_.neighbour[end];
        if (spare_[end] == 0 || came_by_[next] != unseen) continue;
        came_by_[next] = end;
        queue_.push_back(next);
        if (is_root_[next]) break;
      }
    }
    const bool is_found = is_root_[queue_.back()];
    for (SwitchId at = queue_.back(); is_found && at != target;) {
      used_.push_back(came_by_[at]);
      push_flow(came_by_[at]);
      at = graph_.neighbour[graph_.opposite[came_by_[at]]];
    }
    for (const SwitchId at : queue_) came_by_[at] = unseen;
    steps_ += queue_.size();
    return is_found;
  }

  const SwitchGraph& graph_;
  std::uint32_t least_possible_;
  std::uint32_t smallest_ = std::numeric_limits<std::uint32_t>::max();
  std::uint64_t steps_ = 0;
  std::vector<bool> is_root_;
  std::vector<std::uint8_t> spare_;  // by end: the capacity left for a search that leaves by it
  std::vector<LinkEnd> used_;
  std::vector<LinkEnd> came_by_;
  std::vector<SwitchId> queue_;
};

/// In random order, so that those already tried soon lie near every other.
std::vector<SwitchId> switches_of(const std::vector<SwitchPort>& ports) {
  std::vector<SwitchId> switches(ports.size());
  std::transform(ports.begin(), ports.end(), switches.begin(), [](auto port) { return port.at; });
  std::sort(switches.begin(), switches.end());
  switches.erase(std::unique(switches.begin(), switches.end()), switches.end());
  shuffle(switches);
  return switches;
}

/// If every switch is linked to half of all, no cut is below the least degree (Chartrand).
std::uint32_t least_possible_cut(const SwitchGraph& graph, bool is_two_way) {
  std::uint32_t least = graph.degree(0);
  for (SwitchId at = 1; at < graph.size(); ++at) least = std::min(least, graph.degree(at));
  return is_two_way && least >= graph.size() / 2 ? least : 1;
}

}  // namespace

Connectivity measure_connectivity(const Network& network, const SwitchGraph& graph) {
  const std::vector<SwitchId> sources = switches_of(network.entries);
  const std::vector<SwitchId> sinks = switches_of(network.exits);
  if (sources.size() == 1 && sources == sinks) return {std::nullopt, true};

  const bool is_two_way = std::count(graph.sends.begin(), graph.sends.end(), 0) == 0;
  CutFinder finder{graph, least_possible_cut(graph, is_two_way)};
  for (const SwitchId source : sources) {
    if (sinks.size() == 1 && sinks[0] == source) continue;
    std::uint32_t outputs = 0;
    for (const LinkEnd end : graph.ends(source)) outputs += graph.sends[end];
    finder.offer(outputs);
  }

  bool is_complete = true;
  if (sources == sinks) {
    // Any cut has this switch on one side or the other.
    const SwitchId root = sources[0];
    is_complete = finder.try_cuts(root, sinks, Direction::Forwards) &&
                  (is_two_way || finder.try_cuts(root, sources, Direction::Backwards));
  } else {
    is_complete = std::all_of(sources.begin(), sources.end(), [&](SwitchId source) {
      return finder.is_proven() || finder.try_cuts(source, sinks, Direction::Forwards);
    });
  }
  return {finder.smallest(), is_complete || finder.is_proven()};
}

}  // namespace weft
