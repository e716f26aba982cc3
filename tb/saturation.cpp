#include "weft/tb/saturation.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace weft {
namespace {

constexpr double least_delivered_share = 0.95;

template <class Number>
double real(Number number) {
  return static_cast<double>(number);
}

/// The standard deviation of the flits by which chance alone moves the backlog of `sources` in
/// `cycles`. It errs high: that of a compound Poisson process, widened for bursts and stalls.
double noise_flits(const Workload& workload, double sources, unsigned lanes, double cycles) {
  const PacketLengths lengths{workload.packet_lengths};
  const double clump_flits =
      lengths.mean_square() / lengths.mean() +
      2 * (workload.burst_packets - 1) * lengths.mean() * std::pow(1 - workload.load / lanes, 2);
  const double stall_flits =
      workload.load * real(workload.stall_cycles) * workload.sink_stall / (1 - workload.sink_stall);
  return std::sqrt(sources * cycles * workload.load * (clump_flits + stall_flits));
}

/// A generous figure for the latency of a fabric that is not saturated.
double crossing_cycles(const Workload& workload, const Netlist& netlist) {
  const PacketLengths lengths{workload.packet_lengths};
  const double sending = lengths.mean_square() / lengths.mean() + real(workload.stall_cycles - 1);
  return 3 * (netlist.path_cycles + sending / (1 - workload.sink_stall));
}

/// After too short a warm-up, this many of each source's flits in the window go to fill the fabric.
double filling_flits(const Workload& workload, const Netlist& netlist) {
  return workload.load *
         std::max(0.0, crossing_cycles(workload, netlist) - real(workload.warmup_cycles));
}

/// More in a window no longer than a crossing, where what enters and what leaves vary
/// independently.
double deviations_beyond_chance(const Workload& workload, const Netlist& netlist) {
  return 2.5 +
         3.5 * std::min(1.0, crossing_cycles(workload, netlist) / real(workload.measured_cycles));
}

std::optional<std::string> find_shortfall(const Checkpoints& window, const Workload& workload,
                                          const Netlist& netlist) {
  const double created = real(window[2].created.flits - window[0].created.flits);
  const double delivered = real(window[2].flits_delivered - window[0].flits_delivered);
  if (!is_shortfall(created, delivered + filling_flits(workload, netlist) * netlist.endpoints(),
                    workload, netlist.endpoints(), deviations_beyond_chance(workload, netlist),
                    netlist.lanes())) {
    return std::nullopt;
  }
  return fmt::format("only {:.1f}% of the flits created were delivered", 100 * delivered / created);
}

/// This needs no sample: whatever the fabric, such a sink's backlog must grow.
std::optional<std::string> find_overloaded_sink(const Workload& workload, const Netlist& netlist) {
  Endpoint sink = workload.hotspot;
  double offered = workload.load * (1 + workload.hot_share() * (netlist.endpoints() - 1));
  if (!workload.flows.empty()) {
    std::vector<double> loads(netlist.endpoints());
    for (const TrafficFlow& flow : workload.flows) loads[flow.destination] += flow.load;
    sink = static_cast<Endpoint>(std::max_element(loads.begin(), loads.end()) - loads.begin());
    offered = loads[sink];
  }
  const double share = offered / netlist.lanes() / (1 - workload.sink_stall);
  if (share <= 1 + 1e-9) return std::nullopt;
  return fmt::format("sink {} is offered {:.1f}% of what it can take", sink, 100 * share);
}

/// Nor does this, but it takes time, so it is kept for a window that ends with the fabric unfilled.
std::optional<std::string> find_overloaded_link(const Workload& workload, const Netlist& netlist) {
  const bool one_link_carries_all = workload.load * netlist.endpoints() <= 1;
  if (filling_flits(workload, netlist) == 0 || !workload.flows.empty() || one_link_carries_all)
    return std::nullopt;
  const ChannelLoad load = channel_load(netlist, matrix_of(workload, netlist.sides));
  const double share = workload.load * load.busiest;
  if (share <= (load.is_exact ? 1 + 1e-9 : 1.1)) return std::nullopt;
  return fmt::format("the busiest link is offered {:.0f}% of what it can carry", 100 * share);
}

std::optional<std::string> find_growing_backlog(const Checkpoints& window, const Workload& workload,
                                                const Netlist& netlist) {
  const Endpoint endpoints = netlist.endpoints();
  const double filling = filling_flits(workload, netlist);
  const double half_cycles = real(workload.measured_cycles) / 2;
  const auto grows_in_both_halves = [&](double by_flits, auto backlog_of) {
    const auto at = [&](std::size_t point) {
      return real(backlog_of(window[point].created.backlog_flits));
    };
    return at(1) - at(0) > by_flits && at(2) - at(1) > by_flits;
  };

  const double chance_flits = deviations_beyond_chance(workload, netlist) *
                              noise_flits(workload, endpoints, netlist.lanes(), half_cycles);
  if (grows_in_both_halves(chance_flits + filling * endpoints, [](const auto& all) {
        return std::accumulate(all.begin(), all.end(), std::uint64_t{0});
      })) {
    return "the sources' backlog keeps growing";
  }
  // The more sources there are, the further the unluckiest of them strays.
  const double deviations = 2 + std::sqrt(std::log(endpoints)) / 2;
  // In a short window chance comes in whole packets, and strays further than a bell curve does.
  const double packet_flits = PacketLengths{workload.packet_lengths}.mean();
  const double by_flits =
      deviations * (noise_flits(workload, 1, netlist.lanes(), half_cycles) + packet_flits) +
      filling;
  for (Endpoint source = 0; source < endpoints; ++source) {
    if (grows_in_both_halves(by_flits, [&](const auto& all) { return all[source]; })) {
      return fmt::format("the backlog of source {} keeps growing", source);
    }
  }
  return std::nullopt;
}

}  // namespace

bool is_shortfall(double created, double delivered, const Workload& workload, unsigned sources,
                  double deviations, unsigned lanes) {
  const double noise = noise_flits(workload, sources, lanes, real(workload.measured_cycles));
  return created - delivered > std::max((1 - least_delivered_share) * created, deviations * noise);
}

std::optional<std::string> find_saturation(const Checkpoints& window, const Workload& workload,
                                           const Netlist& netlist) {
  if (auto evidence = find_shortfall(window, workload, netlist)) return evidence;
  if (auto evidence = find_growing_backlog(window, workload, netlist)) return evidence;
  if (auto evidence = find_overloaded_sink(workload, netlist)) return evidence;
  return find_overloaded_link(workload, netlist);
}

Cycle cool_down_limit(const Workload& workload, const Netlist& netlist) {
  const double longest_wait = 100 * crossing_cycles(workload, netlist) * workload.burst_packets;
  return workload.measured_cycles + static_cast<Cycle>(longest_wait);
}

}  // namespace weft
