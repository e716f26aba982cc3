#pragma once

#include <vector>

#include "weft/tb/traffic/traffic.h"
#include "weft/tb/traffic/workload.h"

namespace weft {

/// The workload's `sends`. Those of one source go in order of cycle, and then as they were listed.
class DirectedTraffic final : public Traffic {
 public:
  DirectedTraffic(const Workload& workload, Endpoint endpoints);

  Cycle next_cycle(Endpoint source) const override;
  Created take(Endpoint source) override;

 private:
  std::vector<std::vector<Created>> queues_;  // by source; the next to go is at the back
};

}  // namespace weft
