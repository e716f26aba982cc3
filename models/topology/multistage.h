#pragma once

#include <cstdint>
#include <functional>

#include "weft/base/types.h"

namespace weft {

/// A port of one stage, numbered down the stage: 2 * switch + port.
using Line = std::uint32_t;

/// How a network of 2x2 switches in stages is wired. Its header is the destination's number.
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

}  // namespace weft
