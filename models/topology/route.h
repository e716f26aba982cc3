#pragma once

#include <vector>

#include "weft/topology/netlist.h"

namespace weft {

/// One switch on a packet's path.
struct Hop {
  bool crosses() const { return in_port != out_port; }

  BlockId block;
  Port in_port;
  Port out_port;
  Route header;          ///< what is left of the header on arrival,
  unsigned header_bits;  ///< and how many bits that is
};

/// The header that takes a packet to `destination`, from any source.
constexpr Route header_for(Endpoint destination) { return destination; }

/// The output that a switch gives to a flit that arrives with `route` on its pins.
inline Port output_for(const Netlist& netlist, Route route) {
  return static_cast<Port>(route >> (netlist.route_bits - 1) & 1);
}

/// The switch input or sink at the far end of `channel`, past any link.
Terminal far_end(const Netlist& netlist, ChannelId channel);

/// The switch output or source at the near end of `channel`, before any link.
Terminal near_end(const Netlist& netlist, ChannelId channel);

/// The switches that a packet crosses, found by following its header through the netlist.
std::vector<Hop> trace_route(const Netlist& netlist, Endpoint source, Endpoint destination);

}  // namespace weft
