#include "weft/topology/netlist.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "weft/logic/ingress.h"
#include "weft/topology/deadlock.h"
#include "weft/topology/fnn_routing.h"
#include "weft/topology/table_routing.h"

namespace weft {
namespace {

constexpr unsigned usual_depth_flits = 4;

class NetlistBuilder {
 public:
  explicit NetlistBuilder(Netlist& netlist) : netlist_(netlist) {}

  BlockId add_block(const BlockType& type) {
    netlist_.blocks.push_back({type_index(type), static_cast<std::uint32_t>(netlist_.pins.size())});
    netlist_.pins.resize(netlist_.pins.size() + 2 * type.ports, no_channel);
    netlist_.capacity_flits += type.capacity_flits(netlist_.vcs);
    return static_cast<BlockId>(netlist_.blocks.size() - 1);
  }

  /// Puts in the link, and where a stream meets a router, the adapter.
  void connect(Terminal from, Terminal to, unsigned stages) {
    const auto is_router = [&](Terminal end) {
      return end.is_block() && netlist_.type_of(end.id).is_own_router();
    };
    const bool has_credits = is_router(from) || is_router(to);
    const auto pass_through = [&](const BlockType& type) {
      const Terminal between = Terminal::block(add_block(type), 0);
      add_channel(from, between);
      from = between;
    };
    if (has_credits && !is_router(from)) {
      pass_through({BlockKind::StreamToCredit, 1, netlist_.depth_flits()});
    }
    if (stages > 0)
      pass_through({has_credits ? BlockKind::CreditLink : BlockKind::Link, 1, 0, stages});
    if (has_credits && !is_router(to)) {
      pass_through({BlockKind::CreditToStream, 1, netlist_.depth_flits()});
    }
    add_channel(from, to);
  }

  void tie_off_unused_ports() {
    for (BlockId id = 0; id < netlist_.switches; ++id) {
      for (Port port = 0; port < netlist_.type_of(id).ports; ++port) {
        if (netlist_.input(id, port) == no_channel) add_channel({}, Terminal::block(id, port));
        if (netlist_.output(id, port) == no_channel) add_channel(Terminal::block(id, port), {});
      }
    }
  }

 private:
  std::uint32_t type_index(const BlockType& type) {
    std::vector<BlockType>& types = netlist_.types;
    const auto fields = [](const BlockType& of) {
      return std::tuple(of.kind, of.ports, of.stages, of.is_interface, of.is_guest);
    };
    std::uint32_t index = 0;
    while (index < types.size() && fields(types[index]) != fields(type)) ++index;
    if (index == types.size()) types.push_back(type);
    return index;
  }

  void add_channel(Terminal from, Terminal to) {
    const auto id = static_cast<ChannelId>(netlist_.channels.size());
    const auto pin = [&](Terminal end) { return netlist_.blocks[end.id].first_pin + 2 * end.port; };
    netlist_.channels.push_back({from, to});
    if (from.is_block()) netlist_.pins[pin(from) + 1] = id;
    if (from.is_endpoint()) netlist_.sources[netlist_.stream_of(from)] = id;
    if (to.is_block()) netlist_.pins[pin(to)] = id;
    if (to.is_endpoint()) netlist_.sinks[netlist_.stream_of(to)] = id;
  }

  Netlist& netlist_;
};

void require_suitable(const FabricSpec& spec, SwitchKind kind) {
  const auto refuse_if = [](bool is_wrong, const char* message) {
    if (is_wrong) throw InputError(message);
  };
  const bool is_bus = kind == SwitchKind::Bus || kind == SwitchKind::TdmBus;
  refuse_if(kind != SwitchKind::Router && spec.vcs.value_or(1) != 1,
            "only routers have virtual channels, and this fabric has none; use vcs=1");
  refuse_if(kind != SwitchKind::Switch2x2 && spec.arbitration != Arbitration::RoundRobin,
            "only 2x2 switches have fixed priority, and this fabric has none; remove arbiter");
  refuse_if(is_bus && spec.endpoint_stages != 0, "a bus has no links; remove endpoint-stages");
  if (kind == SwitchKind::Router && spec.depth_flits) {
    require_range("a router's depth", *spec.depth_flits, 1, max_router_depth_flits);
  }
}

/// The type of each switch. Small routers share one size and large ones another, so that a fabric
/// needs few Verilator builds and a hub does not bloat its spokes.
void add_switches(NetlistBuilder& builder, const Network& network, const FabricSpec& spec,
                  unsigned most_stages) {
  constexpr std::uint32_t small_ports = 8;
  const std::vector<std::uint32_t> counts = network.port_counts();
  std::array<std::uint32_t, 2> sizes{2, 2};
  for (SwitchId id = 0; id < network.proper_switches(); ++id) {
    sizes[counts[id] > small_ports] = std::max(sizes[counts[id] > small_ports], counts[id]);
  }
  BlockType type =
      BlockType::switch2x2(spec.depth_flits.value_or(usual_depth_flits), spec.arbitration);
  if (network.kind == SwitchKind::Router) {
    const unsigned credit_loop_cycles = 2 + 2 * most_stages;
    type.kind = BlockKind::Router;
    type.depth_flits = spec.depth_flits.value_or(
        std::clamp(credit_loop_cycles, usual_depth_flits, max_router_depth_flits));
  } else if (network.kind != SwitchKind::Switch2x2) {
    type.kind = BlockKind::Bus;
    type.is_time_division = network.kind == SwitchKind::TdmBus;
  }
  for (SwitchId id = 0; id < counts.size(); ++id) {
    type.is_interface = network.interfaces.include(id);
    type.ports =
        static_cast<Port>(type.is_interface ? counts[id] : sizes[counts[id] > small_ports]);
    type.is_guest = id < spec.guests.is_guest.size() && spec.guests.is_guest[id];
    builder.add_block(type);
  }
}

Routing route_network(const Network& network, const FabricSpec& spec,
                      const Permutation& permutation) {
  if (spec.fnn) return at_place(network.place, [&] { return fnn_routing(network, spec); });
  if (!network.is_routed_by_table()) {
    if (spec.up_down) throw InputError("this family has a routing of its own; remove up-down");
    return network.route(network, permutation);
  }
  const Routing intact = network.route ? network.route(network, permutation) : Routing{};
  const TableOptions options{network.route ? &intact : nullptr, spec.vcs.value_or(logic::max_vcs),
                             spec.up_down ? 0 : logic::max_vcs};
  const auto route = [&] { return table_routing(network, options); };
  return network.place.empty() ? route() : at_place(network.place, route);
}

}  // namespace

Netlist wire_netlist(const Network& network, const FabricSpec& spec,
                     const Permutation& permutation) {
  require_buildable(network);
  require_suitable(spec, network.kind);
  const auto stages_of = [&](const Arc& arc) {
    return arc.stages ? *arc.stages : spec.link_stages;
  };
  unsigned most_stages = 0;
  for (const Arc& arc : network.arcs) most_stages = std::max(most_stages, stages_of(arc));

  Netlist netlist;
  netlist.sources.resize(std::size_t{spec.endpoints} * spec.lanes());
  netlist.sinks.resize(netlist.streams());
  netlist.switches = network.switches;
  netlist.stage_starts = network.stage_starts;
  netlist.sides = spec.sides;
  netlist.routing = route_network(network, spec, permutation);
  netlist.data_bits = spec.data_bits;
  netlist.route_bits =
      netlist.routing.address_bits + (network.kind == SwitchKind::Router ? logic::flow_bits : 0);
  require_range("the header's width", netlist.route_bits, 1, 8 * sizeof(Route));
  for (Endpoint sink = 0; network.kind == SwitchKind::Router && sink < spec.endpoints; ++sink) {
    netlist.flow_headers.push_back(netlist.routing.addresses[sink] << logic::flow_bits |
                                   logic::destination_hash(sink));
  }
  netlist.vcs = spec.vcs.value_or(netlist.routing.classes);
  const unsigned hops = netlist.routing.most_hops;
  netlist.path_cycles = hops + (hops - 1) * most_stages + 2 * spec.endpoint_stages +
                        hops * spec.guests.latency_cycles;
  netlist.channels.reserve(network.arcs.size() + std::size_t{2} * netlist.streams());

  NetlistBuilder builder{netlist};
  add_switches(builder, network, spec, std::max(most_stages, spec.endpoint_stages));
  const auto at = [](SwitchPort end, Port lane = 0) {
    return Terminal::block(end.at, static_cast<Port>(end.port + lane));
  };
  const auto for_each_stream = [&](auto connect) {
    for (unsigned lane = 0; lane < spec.lanes(); ++lane) {
      for (Endpoint endpoint = 0; endpoint < spec.endpoints; ++endpoint)
        connect(Terminal::endpoint(endpoint, static_cast<Port>(lane)));
    }
  };
  for_each_stream([&](Terminal source) {
    builder.connect(source, at(network.entries[source.id], source.port), spec.endpoint_stages);
  });
  for (const Arc& arc : network.arcs) builder.connect(at(arc.from), at(arc.to), stages_of(arc));
  for_each_stream([&](Terminal sink) {
    builder.connect(at(network.exits[sink.id], sink.port), sink, spec.endpoint_stages);
  });
  builder.tie_off_unused_ports();
  for (SwitchId id = 0; id < spec.guests.is_guest.size(); ++id) {
    if (spec.guests.is_guest[id])
      netlist.capacity_flits += netlist.type_of(id).ports * spec.guests.capacity_flits;
  }
  return netlist;
}

Netlist build_netlist(const Network& network, const FabricSpec& spec,
                      const Permutation& permutation) {
  Netlist netlist = wire_netlist(network, spec, permutation);
  if (is_free_by_design(spec, netlist)) return netlist;
  const std::vector<VirtualChannel> cycle = find_dependency_cycle(netlist);
  netlist.may_deadlock = !cycle.empty();
  if (netlist.may_deadlock && !spec.allow_deadlock) {
    const std::string mend = netlist.has_guests()
                                 ? "a design that routes itself"
                                 : fmt::format("--vcs {}", netlist.routing.classes);
    throw InputError(
        fmt::format("{} can deadlock with {}, around {}; use {}{}, or --allow-deadlock to study it",
                    name_of(spec), counted(netlist.vcs, "VC"), describe_cycle(cycle), mend,
                    network.is_routed_by_table() ? " or --up-down" : ""));
  }
  return netlist;
}

Netlist build_netlist(const FabricSpec& spec, const Permutation& permutation) {
  return build_netlist(build_network(spec), spec, permutation);
}

}  // namespace weft
