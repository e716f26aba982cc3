#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "weft/topology/fabric_spec.h"
#include "weft/topology/routing.h"

namespace weft {

enum class SwitchKind : std::uint8_t { Switch2x2, Router, Bus, TdmBus };

struct SwitchPort {
  SwitchId at;
  std::uint32_t port;
};

/// One direction of a link.
struct Arc {
  SwitchPort from;
  SwitchPort to;
  std::optional<std::uint8_t> stages{};  ///< none for FabricSpec::link_stages
};

/// In units of the gap between two neighbouring switches, with y downwards.
struct Point {
  double x;
  double y;
};

/// A fabric as a graph of switches. It may be one that cannot be built, with too many ports on a
/// router, and can still be measured and drawn.
struct Network {
  explicit Network(SwitchId switch_count, SwitchKind switch_kind = SwitchKind::Router)
      : switches(switch_count), kind(switch_kind) {}

  void join(SwitchPort a, SwitchPort b) { arcs.insert(arcs.end(), {{a, b}, {b, a}}); }

  /// Adds the next endpoint, with its source and its sink on the same port.
  void attach(SwitchPort port) {
    entries.push_back(port);
    exits.push_back(port);
  }

  Endpoint endpoints() const { return static_cast<Endpoint>(entries.size()); }

  /// Those that are not interfaces.
  SwitchId proper_switches() const { return std::min(switches, interfaces.first); }

  bool is_routed_by_table() const { return !route || is_damaged; }
  std::uint64_t table_entries() const {
    return is_routed_by_table() ? std::uint64_t{switches} * endpoints() : 0;
  }

  /// By switch: one more than its highest port in use.
  std::vector<std::uint32_t> port_counts() const;

  SwitchId switches;
  SwitchKind kind;
  bool is_damaged = false;          ///< so that `route` is only a preference
  std::string place;                ///< where the user wrote it, for messages; empty for a family
  std::vector<Arc> arcs;            ///< a two-way link is two, with the same ports
  std::vector<SwitchPort> entries;  ///< by endpoint: the input that its source drives
  std::vector<SwitchPort> exits;    ///< by endpoint: the output that drives its sink
  Interfaces interfaces;            ///< with them, those two give only lane 0
  std::vector<SwitchId> stage_starts;  ///< each stage's first switch, if it is in one-way stages
  std::function<Point(SwitchId)> position;  ///< for drawing; empty if it has no natural shape
  /// The family's own routing, if it has one. Only for a network that require_buildable() accepts.
  std::function<Routing(const Network&, const Permutation&)> route;
};

/// The spec's family, less its failed links. Throws InputError.
Network build_network(const FabricSpec& spec);

/// Throws InputError if a switch has more ports than its block can have, or a routing table
/// would be too large.
void require_buildable(const Network& network);

/// Numbers the switches in stages of these sizes, and draws the stages as columns.
void arrange_in_stages(Network& network, const std::vector<SwitchId>& stage_sizes);

/// Routers joined by `edges`, with ports in the order of use, and routed by shortest paths.
/// `endpoints` has the switch of each; if it is empty, every switch has one.
Network network_of_edges(SwitchId switches, const std::vector<Edge>& edges,
                         const std::vector<SwitchId>& endpoints = {});

}  // namespace weft
