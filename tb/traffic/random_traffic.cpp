#include "weft/tb/traffic/random_traffic.h"

#include <cmath>

namespace weft {
namespace {

/// The mean of the idle cycles between two packets, or with bursts between two bursts.
double mean_idle_cycles(const Workload& workload, double mean_flits) {
  const double cycles_per_packet = mean_flits / workload.load;
  if (workload.burst_packets == 1) return cycles_per_packet - 1;
  return workload.burst_packets * (cycles_per_packet - mean_flits);
}

}  // namespace

RandomTraffic::RandomTraffic(const Workload& workload, const Sides& sides)
    : destinations_(workload, sides),
      lengths_(workload.packet_lengths),
      is_bursty_(workload.burst_packets > 1),
      burst_end_chance_(1 / workload.burst_packets),
      idle_scale_(1 / std::log1p(-1 / (1 + mean_idle_cycles(workload, lengths_.mean())))) {
  const Endpoint endpoints = destinations_.endpoints();
  sources_.reserve(endpoints);
  for (Endpoint source = 0; source < endpoints; ++source) {
    Random random{workload.seed, ForSources, source};
    const bool starts_in_burst = is_bursty_ && random.chance(workload.load);
    const Cycle first = starts_in_burst ? 0 : draw_geometric(random, idle_scale_);
    sources_.push_back({random, first});
  }
}

Traffic::Created RandomTraffic::take(Endpoint source) {
  const Created packet = create(source, sources_[source]);
  taken_.count(packet);
  return packet;
}

Census RandomTraffic::census(Cycle cycle) const {
  Census census = taken_;
  for (Endpoint number = 0; number < sources_.size(); ++number) {
    Source copy = sources_[number];
    census.count_backlog(copy.next_cycle, cycle, [&] { return create(number, copy); });
  }
  return census;
}

inline Traffic::Created RandomTraffic::create(Endpoint number, Source& source) const {
  const Cycle cycle = source.next_cycle;
  const Endpoint destination = destinations_.draw(number, source.random);
  const std::uint32_t flits = lengths_.draw(source.random);
  const bool pauses = !is_bursty_ || source.random.chance(burst_end_chance_);
  source.next_cycle =
      cycle + (is_bursty_ ? flits : 1) + (pauses ? draw_geometric(source.random, idle_scale_) : 0);
  return {cycle, source.next_cycle, destination, flits};
}

}  // namespace weft
