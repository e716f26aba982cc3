#pragma once

#include "weft/tb/settings/settings.h"
#include "weft/topology/network.h"

namespace weft {

/// Throws InputError if simulating the network would take more memory than the machine has or the
/// process may use, or if it would hold more packets than a tag can tell apart.
void require_room_for(const Network& network, const Settings& settings);

}  // namespace weft
