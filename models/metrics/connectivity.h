#pragma once

#include <optional>

#include "weft/metrics/switch_graph.h"

namespace weft {

struct Connectivity {
  std::optional<std::uint32_t> link_failures;  ///< the fewest that cut some source from some sink
  bool is_exact;                               ///< false for an upper bound
};

/// Every source must reach every sink.
Connectivity measure_connectivity(const Network& network, const SwitchGraph& graph);

}  // namespace weft
