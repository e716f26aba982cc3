#pragma once

#include "weft/tb/settings/settings.h"

namespace weft {

/// Roughly the memory that a simulation takes, reckoned without building anything.
double estimated_bytes(const Settings& settings);

/// Throws InputError if that is more than the machine has or the process may use, or if the fabric
/// holds more packets than a tag can tell apart.
void require_room_for(const Settings& settings);

}  // namespace weft
