#pragma once

#include <cstdint>
#include <functional>

#include "weft/topology/families/families.h"

namespace weft::family {

/// A port of one stage, numbered down the stage: radix * switch + port.
using Line = std::uint32_t;

/// How a network of like switches in stages is wired.
struct Multistage {
  unsigned stages;
  std::uint32_t switches_per_stage;
  /// The first stage's input that a source drives.
  std::function<Line(Endpoint)> entry;
  /// The next stage's input that an output of `stage` drives.
  std::function<Line(unsigned stage, Line output)> next;
  /// The last stage's output that drives a sink.
  std::function<Line(Endpoint)> exit;
};

inline Line same_line(Endpoint endpoint) { return endpoint; }

/// Each stage steers by the next digit of the destination, highest first. A radix of 2 gives 2x2
/// switches, and any other gives routers.
Network build_multistage(const FabricSpec& spec, const Multistage& wiring);

}  // namespace weft::family
