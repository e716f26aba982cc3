#include "weft/topology/route.h"

namespace weft {

Terminal far_end(const Netlist& netlist, ChannelId channel) {
  Terminal end = netlist.channels[channel].to;
  while (netlist.is_between(end)) end = netlist.channels[netlist.output(end.id, 0)].to;
  return end;
}

Terminal near_end(const Netlist& netlist, ChannelId channel) {
  Terminal end = netlist.channels[channel].from;
  while (netlist.is_between(end)) end = netlist.channels[netlist.input(end.id, 0)].from;
  return end;
}

Hop Tracer::decide(Terminal input, unsigned vc, Route route) const {
  Hop hop{input.id, input.port, route, 0, 0, true};
  if (netlist_.switch_kind() == BlockKind::Router) {
    const logic::RouteTable table = netlist_.routing.table_of(input.id);
    const RouteEntry entry = table.look_up(route);
    hop.out_port = entry.port;
    hop.out_vc = vc_plan_.next_vc(entry.vc, route, vc, table.descends(input.port));
    hop.uses_any_vc = entry.vc == VcChoice::Any;
  } else {
    hop.out_port = port_for(input.id, route);
  }
  return hop;
}

Hop Tracer::first_hop(Endpoint source, Endpoint destination) const {
  return decide(far_end(netlist_, netlist_.sources[source]), 0,
                header_for(netlist_, source, destination));
}

bool Tracer::advance(Hop& hop) const {
  const Terminal next = far_end(netlist_, netlist_.output(hop.at, hop.out_port));
  if (!next.is_block()) return false;
  const bool strips = netlist_.switch_kind() == BlockKind::Switch2x2;
  hop = decide(
      next, hop.out_vc,
      strips ? static_cast<Route>(hop.route << 1 & low_bits(netlist_.route_bits)) : hop.route);
  return true;
}

std::vector<Hop> Tracer::path(Endpoint source, Endpoint destination) const {
  std::vector<Hop> hops{first_hop(source, destination)};
  for (Hop hop = hops.back(); advance(hop);) hops.push_back(hop);
  return hops;
}

unsigned Tracer::count_hops(Endpoint source, Endpoint destination) const {
  if (netlist_.routing.count_hops) return netlist_.routing.count_hops(source, destination);
  unsigned hops = 1;
  for (Hop hop = first_hop(source, destination); advance(hop);) ++hops;
  return hops;
}

}  // namespace weft
