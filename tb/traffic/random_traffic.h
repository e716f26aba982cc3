#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "weft/tb/traffic/census.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/tb/traffic/packet_lengths.h"
#include "weft/tb/traffic/traffic.h"

namespace weft {

/// The failures before a success, where `scale` is 1 / log(the chance of failure).
inline Cycle draw_geometric(Random& random, double scale) {
  constexpr double past_any_run = 0x1p62;
  const double cycles = std::log(random.fraction()) * scale;
  return static_cast<std::int64_t>(cycles < past_any_run ? cycles : past_any_run);
}

/// Each source draws its packets and the gaps between them from a stream of its own, so what it
/// creates does not depend on what the fabric does.
class RandomTraffic final : public Traffic {
 public:
  /// `sides` are those of FabricSpec.
  RandomTraffic(const Workload& workload, const Sides& sides);

  Cycle next_cycle(Endpoint source) const override { return sources_[source].next_cycle; }
  Created take(Endpoint source) override;

  /// Counts what is created before `cycle`. No packet created later may have been taken.
  Census census(Cycle cycle) const;

 private:
  struct Source {
    Random random;
    Cycle next_cycle;
  };

  Created create(Endpoint number, Source& source) const;

  Destinations destinations_;
  PacketLengths lengths_;
  bool is_bursty_;
  double burst_end_chance_;
  double idle_scale_;
  std::vector<Source> sources_;
  Census taken_;
};

}  // namespace weft
