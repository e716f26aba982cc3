#pragma once

#include "weft/metrics/switch_graph.h"

namespace weft {

/// In links, from the switches of sources to those of sinks.
struct Distances {
  std::uint32_t diameter;
  double mean;
  bool are_exact;
};

/// Throws InputError if some source cannot reach some sink. That check is never sampled.
Distances measure_distances(const Network& network, const SwitchGraph& graph);

}  // namespace weft
