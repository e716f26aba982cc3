#include "weft/tb/verify/workload_episode.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/tb/sink_driver.h"
#include "weft/tb/traffic/directed_traffic.h"
#include "weft/tb/traffic/random_traffic.h"
#include "weft/tb/verify/packet_maker.h"

namespace weft {
namespace {

// An episode is held whole, so that it can be shrunk.
constexpr double max_port_cycles = 2e7;

void require_suitable(const Workload& workload, const PortMap& ports, const Behaviour& behaviour) {
  const unsigned inputs = ports.inputs.size();
  const unsigned outputs = ports.outputs.size();
  validate(workload, std::max(inputs, outputs));
  behaviour.require_length(workload.longest_packet());
  require_range("the hot spot", workload.hotspot, 0, outputs - 1);
  if (inputs != outputs && workload.pattern != Pattern::Uniform &&
      workload.pattern != Pattern::Hotspot) {
    throw InputError(fmt::format("{} needs as many outputs as inputs; use uniform or hotspot",
                                 name_in(pattern_names, workload.pattern)));
  }
  Cycle cycles = workload.is_directed() ? 0 : workload.warmup_cycles + workload.measured_cycles;
  for (const Send& send : workload.sends) {
    require_range("input", send.source, 0, inputs - 1);
    require_range("output", send.destination, 0, outputs - 1);
    if (!behaviour.routes.joins(send.source, send.destination)) {
      throw InputError(fmt::format("input {} has no route to output {}; send between other ports",
                                   send.source, send.destination));
    }
    cycles = std::max(cycles, send.cycle);
  }
  require_range("the traffic's last cycle", cycles, 0,
                static_cast<Cycle>(max_port_cycles / std::max(inputs, outputs)));
}

void add_stalls(const Workload& workload, const PortMap& ports, Cycle end, Episode& episode) {
  StreamPins pins{ports.outputs.size(), 0};
  SinkDriver driver{workload, pins};
  for (Cycle cycle = 0; cycle < end && workload.sink_stall > 0; cycle += workload.stall_cycles) {
    driver.drive(cycle);
    for_each_bit(~pins.ready.words[0] & low_bits(ports.outputs.size()), [&](unsigned output) {
      for (unsigned vc = 0; vc < ports.vcs; ++vc)
        episode.stalls.push_back({output, vc, cycle, workload.stall_cycles});
    });
  }
}

}  // namespace

Episode episode_of(const Workload& workload, const PortMap& ports, const Behaviour& behaviour) {
  require_suitable(workload, ports, behaviour);
  const unsigned outputs = ports.outputs.size();
  const unsigned endpoints = std::max(ports.inputs.size(), outputs);
  DirectedTraffic directed{workload, endpoints};
  RandomTraffic drawn{workload, {endpoints}};
  Traffic& traffic = workload.is_directed() ? static_cast<Traffic&>(directed) : drawn;
  const Cycle end =
      workload.is_directed() ? never : workload.warmup_cycles + workload.measured_cycles;

  Random random{workload.seed, ForEpisodes};
  PacketMaker maker{ports, behaviour, random};
  Episode episode;
  Cycle busy_until = 0;
  for (unsigned input = 0; input < ports.inputs.size(); ++input) {
    while (traffic.next_cycle(input) < end) {
      const Traffic::Created created = traffic.take(input);
      const unsigned output =
          created.destination < outputs ? created.destination : random.below(outputs);
      if (!behaviour.routes.joins(input, output)) continue;
      const unsigned beats = created.flits;
      episode.packets.push_back(
          maker.make(input, output % ports.vcs, output, beats, created.cycle));
      busy_until = std::max(busy_until, created.cycle) + beats;
    }
  }
  std::stable_sort(episode.packets.begin(), episode.packets.end(),
                   [](const auto& a, const auto& b) { return a.cycle < b.cycle; });
  const Cycle last_cycle = workload.is_directed() ? busy_until : end;
  add_stalls(workload, ports, last_cycle + behaviour.patience_cycles, episode);
  return episode;
}

}  // namespace weft
