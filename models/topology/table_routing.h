#pragma once

#include "weft/topology/network.h"

namespace weft {

/// Routes any graph, with an entry for each destination in each router.
///
/// Switches are ranked by their distance from one of them, so each link climbs or descends. Only a
/// turn from descending to climbing can close a cycle of waiting, and a packet that makes one moves
/// to the next class of VCs. Packets take the shortest path with the fewest such turns. If that
/// needs more than `most_classes`, they take up*/down* paths, which are longer and have none.
///
/// Throws InputError if some source cannot reach some sink, or the table would be too large.
Routing table_routing(const Network& network, unsigned most_classes = logic::max_vcs);

}  // namespace weft
