#include "weft/topology/route.h"

#include <algorithm>

#include "weft/base/bits.h"

namespace weft {

Terminal far_end(const Netlist& netlist, ChannelId channel) {
  Terminal end = netlist.channels[channel].to;
  while (netlist.is_link(end)) {
    end = netlist.channels[netlist.blocks[end.id].outputs[0]].to;
  }
  return end;
}

Terminal near_end(const Netlist& netlist, ChannelId channel) {
  Terminal end = netlist.channels[channel].from;
  while (netlist.is_link(end)) end = netlist.channels[netlist.blocks[end.id].inputs[0]].from;
  return end;
}

std::vector<Hop> trace_route(const Netlist& netlist, Endpoint source, Endpoint destination) {
  std::vector<Hop> hops;
  const Route header = header_for(destination);
  Terminal input = far_end(netlist, netlist.sources.at(source));
  while (input.is_block()) {
    const unsigned used = std::min(static_cast<unsigned>(hops.size()), netlist.route_bits);
    const unsigned left = netlist.route_bits - used;
    const Port output = output_for(netlist, header << used);
    hops.push_back(
        {input.id, input.port, output, static_cast<Route>(header & low_bits(left)), left});
    input = far_end(netlist, netlist.blocks[input.id].outputs[output]);
  }
  return hops;
}

}  // namespace weft
