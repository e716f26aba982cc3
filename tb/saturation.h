#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "weft/tb/traffic/random_traffic.h"
#include "weft/topology/netlist.h"

namespace weft {

/// The state of a run at one cycle.
struct Checkpoint {
  Census created;
  std::uint64_t flits_delivered = 0;
};

/// At the start, the middle and the end of the measured window.
using Checkpoints = std::array<Checkpoint, 3>;

/// The evidence that the fabric cannot keep up with the sources, if there is any beyond chance.
std::optional<std::string> find_saturation(const Checkpoints& window, const Workload& workload,
                                           const Netlist& netlist);

/// How long after the window its packets may take to arrive before that too means saturation.
Cycle cool_down_limit(const Workload& workload, const Netlist& netlist);

}  // namespace weft
