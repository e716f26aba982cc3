#include "weft/fast/engines.h"

namespace weft {

std::unique_ptr<Engine> make_fast_engine(const Netlist& netlist) {
  if (netlist.switch_kind() == BlockKind::Router) return fast::make_router_engine(netlist);
  if (netlist.switch_kind() == BlockKind::Bus) return fast::make_bus_engine(netlist);
  return fast::make_lane_engine(netlist);
}

}  // namespace weft
