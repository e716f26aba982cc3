#pragma once

#include "weft/topology/netlist.h"

namespace weft {

/// Each source sends `hotspot_fraction` of its flits to `hotspot`, and the rest by `permutation`.
struct TrafficMatrix {
  Permutation permutation;  ///< empty for uniform, the source included
  Endpoint hotspot = 0;
  double hotspot_fraction = 0;
};

struct ChannelLoad {
  /// Flits a cycle on the busiest channel when every source sends one, so no load above its
  /// inverse can be sustained. Endpoints' own links count, and a bus is one channel.
  double busiest;
  bool is_exact;  ///< false for an estimate from a sample of the flows
};

/// Throws InputError if the traffic does not fit the netlist's endpoints.
ChannelLoad channel_load(const Netlist& netlist, const TrafficMatrix& traffic);

}  // namespace weft
