#pragma once

#include <vector>

#include "weft/waves/occupancy.h"

namespace weft {

/// Packets that each wait for the next, the last for the first, so that none will ever move.
/// It is empty if there is no such ring. The events have no length.
std::vector<BlockingEvent> find_deadlock_ring(const Occupancy& occupancy, const Netlist& netlist,
                                              Cycle cycle);

}  // namespace weft
