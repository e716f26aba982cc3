#include <cmath>

#include "weft/topology/families/families.h"

// The families in which some switch has a port for every endpoint.
namespace weft::family {
namespace {

Network one_switch(const FabricSpec& spec, SwitchKind kind) {
  Network network{1, kind};
  for (Endpoint endpoint = 0; endpoint < spec.endpoints; ++endpoint) network.attach({0, endpoint});
  network.route = [](const Network& built, const Permutation&) {
    Routing routing = address_by_digits({built.endpoints()}, "direct");
    set_fixed_hops(routing, 1);
    if (built.kind != SwitchKind::Router) return routing;
    routing.program_routers(1, [&](SwitchId, RouterProgram& program) {
      program.send_by_digit({}, 0, built.endpoints(),
                            [](unsigned sink) { return to_port(sink, VcChoice::Eject); });
    });
    return routing;
  };
  return network;
}

/// For a router whose port p leads to endpoint p.
void send_by_destination(SwitchId router, Endpoint endpoints, RouterProgram& program) {
  program.send_by_digit({}, 0, endpoints, [&](unsigned sink) {
    return to_port(sink, sink == router ? VcChoice::Eject : VcChoice::Any);
  });
}

}  // namespace

Network crossbar(const FabricSpec& spec) { return one_switch(spec, SwitchKind::Router); }
Network bus(const FabricSpec& spec) { return one_switch(spec, SwitchKind::Bus); }
Network tdm_bus(const FabricSpec& spec) { return one_switch(spec, SwitchKind::TdmBus); }

// Node 0 is the hub.
Network star(const FabricSpec& spec) {
  Network network{spec.endpoints};
  for (SwitchId node = 0; node < spec.endpoints; ++node) {
    network.attach({node, 0});
    if (node > 0) network.join({0, node}, {node, 1});
  }
  network.position = [spokes = spec.endpoints - 1.0](SwitchId node) {
    const double radius = node == 0 ? 0 : 1 + spokes / 6;
    const double angle = 2 * M_PI * node / spokes;
    return Point{radius * std::sin(angle), -radius * std::cos(angle)};
  };
  network.route = [](const Network& built, const Permutation&) {
    Routing routing = address_by_digits({built.endpoints()}, "through the hub");
    routing.most_hops = 3;
    routing.program_routers(built.switches, [&](SwitchId node, RouterProgram& program) {
      if (node == 0) return send_by_destination(node, built.endpoints(), program);
      program.send({~Route{0}, node, node}, to_port(0, VcChoice::Eject));
      program.send({}, to_port(1));
    });
    return routing;
  };
  return network;
}

void check_complete(const FabricSpec& spec) { require_link_count(arcs_of_complete(spec) / 2); }

std::uint64_t arcs_of_complete(const FabricSpec& spec) {
  return std::uint64_t{spec.endpoints} * (spec.endpoints - 1);
}

Network complete(const FabricSpec& spec) {
  Network network{spec.endpoints};
  for (SwitchId node = 0; node < spec.endpoints; ++node) {
    network.attach({node, node});
    for (SwitchId other = 0; other < node; ++other) network.join({node, other}, {other, node});
  }
  network.route = [](const Network& built, const Permutation&) {
    Routing routing = address_by_digits({built.endpoints()}, "direct");
    routing.most_hops = 2;
    routing.count_hops = [](Endpoint source, Endpoint sink) { return source == sink ? 1U : 2U; };
    routing.program_routers(built.switches, [&](SwitchId node, RouterProgram& program) {
      send_by_destination(node, built.endpoints(), program);
    });
    return routing;
  };
  return network;
}

}  // namespace weft::family
