#include <algorithm>
#include <array>

#include "weft/metrics/bisection.h"

namespace weft {
namespace {

constexpr SwitchId most_switches = 128;
constexpr std::uint64_t budget_steps = 80'000'000;

/// Each next switch has the most links to those before it, so that a bad start shows early.
std::vector<SwitchId> tightest_order(const SwitchGraph& graph) {
  std::vector<SwitchId> order;
  std::vector<int> ties(graph.size());
  while (order.size() < graph.size()) {
    const auto next = std::max_element(ties.begin(), ties.end());
    order.push_back(static_cast<SwitchId>(next - ties.begin()));
    *next = std::numeric_limits<int>::min();
    for (const LinkEnd end : graph.ends(order.back())) ++ties[graph.neighbour[end]];
  }
  return order;
}

class BranchAndBound {
 public:
  BranchAndBound(const SwitchGraph& graph, Bounds known)
      : bounds_(known), later_(graph.size()), ties_(graph.size()) {
    const std::vector<SwitchId> order = tightest_order(graph);
    std::vector<SwitchId> rank(graph.size());
    for (SwitchId index = 0; index < graph.size(); ++index) rank[order[index]] = index;
    for (SwitchId at = 0; at < graph.size(); ++at) {
      for (const LinkEnd end : graph.ends(at)) {
        const SwitchId other = rank[graph.neighbour[end]];
        if (other > rank[at]) later_[rank[at]].push_back(other);
      }
    }
    room_.fill((graph.size() + 1) / 2);
  }

  Bounds run() {
    place(0, 0, 0);  // the other side is its mirror image
    if (steps_ <= budget_steps) bounds_.lower = bounds_.upper;
    return bounds_;
  }

 private:
  /// `width` counts the links already cut, and for each switch yet to be placed, those that it
  /// must cut on its cheaper side.
  void place(SwitchId at, unsigned side, std::uint64_t width) {  // NOLINT(misc-no-recursion)
    const unsigned other = 1 - side;
    width += ties_[at][other] - std::min(ties_[at][0], ties_[at][1]);
    if (room_[side] == 0 || width >= bounds_.upper) return;
    if (at + 1 == later_.size()) {
      bounds_.upper = width;
      return;
    }
    steps_ += 2 + later_[at].size();
    if (steps_ > budget_steps || bounds_.lower == bounds_.upper) return;

    --room_[side];
    for (const SwitchId next : later_[at]) width += ties_[next][side]++ < ties_[next][other];
    place(at + 1, side, width);
    place(at + 1, other, width);
    for (const SwitchId next : later_[at]) --ties_[next][side];
    ++room_[side];
  }

  // Switches are numbered here in the order of placing.
  Bounds bounds_;
  std::vector<std::vector<SwitchId>> later_;        // by switch: its neighbours placed after it
  std::vector<std::array<std::uint32_t, 2>> ties_;  // by switch: its neighbours on each side
  std::array<SwitchId, 2> room_{};
  std::uint64_t steps_ = 0;
};

}  // namespace

Bounds search_bisections(const SwitchGraph& graph, Bounds known) {
  return graph.size() > most_switches ? known : BranchAndBound{graph, known}.run();
}

}  // namespace weft
