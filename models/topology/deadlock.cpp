#include "weft/topology/deadlock.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "weft/base/cycles.h"
#include "weft/topology/families/families.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

class DependencyGraph {
 public:
  explicit DependencyGraph(const Netlist& netlist)
      : netlist_(netlist),
        tracer_(netlist),
        classes_(tracer_.vc_plan().classes()),
        waits_for_(netlist.channels.size() * classes_),
        visited_for_(waits_for_.size(), netlist.endpoints()) {}

  /// Paths to one sink never part once they share a channel and class, so each is followed only
  /// until it meets an earlier one.
  void add_paths_to(Endpoint sink) {
    for (Endpoint source = 0; source < netlist_.endpoints(); ++source) {
      for (Hop hop = tracer_.first_hop(source, sink);;) {
        const Hop held = hop;
        if (std::exchange(visited_for_[node_of(held)], sink) == sink || !tracer_.advance(hop))
          break;
        add_dependency(held, hop);
      }
    }
  }

  std::vector<VirtualChannel> find_cycle() const {
    std::vector<VirtualChannel> cycle;
    for (const Node node : weft::find_cycle(waits_for_)) {
      const Terminal& driver = netlist_.channels[node / classes_].from;
      cycle.push_back({driver.id, driver.port, node % classes_});
    }
    return cycle;
  }

 private:
  using Node = std::uint32_t;  // channel * classes + class

  Node first_node(const Hop& hop) const { return netlist_.output(hop.at, hop.out_port) * classes_; }
  Node node_of(const Hop& hop) const {
    return first_node(hop) + tracer_.vc_plan().class_of(hop.out_vc);
  }

  /// A hop that may take any VC stands for every class, whichever this one flow got.
  std::pair<Node, Node> nodes_of(const Hop& hop) const {
    if (hop.uses_any_vc) return {first_node(hop), first_node(hop) + classes_};
    return {node_of(hop), node_of(hop) + 1};
  }

  void add_dependency(const Hop& held, const Hop& wanted) {
    for (auto [from, from_end] = nodes_of(held); from < from_end; ++from) {
      std::vector<Node>& known = waits_for_[from];
      for (auto [to, to_end] = nodes_of(wanted); to < to_end; ++to) {
        if (std::find(known.begin(), known.end(), to) == known.end()) known.push_back(to);
      }
    }
  }

  const Netlist& netlist_;
  Tracer tracer_;
  unsigned classes_;
  Digraph waits_for_;
  std::vector<Endpoint> visited_for_;
};

}  // namespace

std::vector<VirtualChannel> find_dependency_cycle(const Netlist& netlist) {
  DependencyGraph graph{netlist};
  const Endpoint endpoints = netlist.endpoints();
  // Sinks far apart come first, since a few of those are enough to close a ring.
  const unsigned bits = bit_width(endpoints - 1);
  for (Endpoint count = 1; count <= 1U << bits; ++count) {
    if (const Endpoint sink = reverse_bits(count - 1, bits); sink < endpoints)
      graph.add_paths_to(sink);
    if (!is_power_of_two(count)) continue;
    if (std::vector<VirtualChannel> cycle = graph.find_cycle(); !cycle.empty()) return cycle;
  }
  return {};
}

bool is_free_by_design(const FabricSpec& spec, const Netlist& netlist) {
  return spec.family != &custom_family && spec.failed_links.empty() &&
         netlist.vcs >= netlist.routing.classes;
}

std::string describe_cycle(const std::vector<VirtualChannel>& cycle) {
  constexpr std::size_t shown_at_each_end = 12;
  std::string text = "switches ";
  for (std::size_t index = 0; index < cycle.size(); ++index) {
    const bool is_shown = index < shown_at_each_end || index + shown_at_each_end >= cycle.size();
    if (is_shown) text += fmt::format("{}→", cycle[index].at);
    if (!is_shown && index == shown_at_each_end) text += "...→";
  }
  return text + std::to_string(cycle.front().at);
}

}  // namespace weft
