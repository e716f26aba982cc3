#pragma once

#include <cstdint>
#include <vector>

#include "weft/tb/traffic/traffic.h"

namespace weft {

/// What the sources have created before some cycle.
struct Census {
  void count(const Traffic::Created& packet) {
    ++packets;
    flits += packet.flits;
  }

  /// Counts the next source's packets that are not yet taken. `create()` draws them from a copy of
  /// its stream, the first in `next_cycle`.
  template <class Create>
  void count_backlog(Cycle next_cycle, Cycle before, Create create) {
    const std::uint64_t earlier_flits = flits;
    while (next_cycle < before) {
      const Traffic::Created packet = create();
      count(packet);
      next_cycle = packet.next_cycle;
    }
    backlog_flits.push_back(flits - earlier_flits);
  }

  std::uint64_t packets = 0;
  std::uint64_t flits = 0;
  std::vector<std::uint64_t> backlog_flits;  ///< by source: created and not yet taken
};

}  // namespace weft
