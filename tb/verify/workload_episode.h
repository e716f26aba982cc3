#pragma once

#include "weft/tb/traffic/workload.h"
#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// The traffic of `weft run`, on one switch: its sources are the inputs, and its destinations the
/// outputs. Random packets between ports that are not joined are left out. With no last pin, it
/// must have packets of one flit. Throws InputError.
Episode episode_of(const Workload& workload, const PortMap& ports, const Behaviour& behaviour);

}  // namespace weft
