#pragma once

#include "weft/tb/settings/settings.h"
#include "weft/topology/network.h"

namespace weft {

/// build_network() for a simulation. It throws InputError if that cannot be built, would take more
/// memory than the process may use, or would hold more packets than a tag can tell apart. A fabric
/// that is far too large is refused before any of it is made.
Network build_network_for(const Settings& settings);

enum class Inspection : std::uint8_t { Path, Metrics };

/// The same for a fabric that is only to be measured or traced, whatever its ports and buffers.
Network build_network_to_inspect(const FabricSpec& fabric, Inspection inspection);

}  // namespace weft
