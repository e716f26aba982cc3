#include "weft/tb/traffic/directed_traffic.h"

#include <algorithm>

#include "weft/tb/traffic/packet_lengths.h"

namespace weft {

DirectedTraffic::DirectedTraffic(const Workload& workload, Endpoint endpoints)
    : queues_(endpoints) {
  const PacketLengths lengths{workload.packet_lengths};
  Random random{workload.seed, ForSources};
  for (const Send& send : workload.sends) {
    queues_[send.source].push_back({send.cycle, never, send.destination, lengths.draw(random)});
  }
  for (std::vector<Created>& queue : queues_) {
    std::stable_sort(queue.begin(), queue.end(),
                     [](const Created& a, const Created& b) { return a.cycle < b.cycle; });
    std::reverse(queue.begin(), queue.end());
  }
}

Cycle DirectedTraffic::next_cycle(Endpoint source) const {
  return queues_[source].empty() ? never : queues_[source].back().cycle;
}

Traffic::Created DirectedTraffic::take(Endpoint source) {
  Created packet = queues_[source].back();
  queues_[source].pop_back();
  packet.next_cycle = next_cycle(source);
  return packet;
}

}  // namespace weft
