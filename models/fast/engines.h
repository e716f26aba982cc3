#pragma once

#include "weft/fast/fast_engine.h"

// The one fast path for each kind of switch.
namespace weft::fast {

std::unique_ptr<Engine> make_bus_engine(const Netlist& netlist);
std::unique_ptr<Engine> make_lane_engine(const Netlist& netlist);
std::unique_ptr<Engine> make_router_engine(const Netlist& netlist);

}  // namespace weft::fast
