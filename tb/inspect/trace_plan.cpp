#include "weft/tb/inspect/trace_plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "weft/tb/traffic/destinations.h"
#include "weft/tb/traffic/packet_lengths.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

// The names alone of this many channels take half a megabyte.
constexpr std::size_t most_channels_shown_whole = 512;

std::vector<ChannelId> channels_in(const Moment& moment, const Netlist& netlist) {
  std::vector<ChannelId> channels = moment.channels.all();
  const auto add_path = [&](const PacketName& packet) {
    if (!packet) return;
    for (const ChannelId id : channels_on_path(netlist, packet.source, packet.destination))
      channels.push_back(id);
  };
  if (moment.packet) add_path(PacketName::of(*moment.packet));
  if (const std::optional<BlockingEvent>& event = moment.event) {
    add_path(PacketName::of(event->packet));
    add_path(event->wait.by);
    add_path(event->root.holder);
    channels.insert(channels.end(), {channel_of(event->lane), event->exit});
    if (event->root.channel != no_channel) channels.push_back(event->root.channel);
  }
  // A sink is beyond any adapter.
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const Terminal to = netlist.channels[channels[index]].to;
    if (netlist.is_between(to)) channels.push_back(netlist.output(to.id, 0));
  }
  return channels;
}

/// The channels that are shown, on the path of a packet, as a mean over some packets.
double channels_shown_on_a_path(const TracePlan& plan, const Workload& workload,
                                const Netlist& netlist) {
  constexpr unsigned samples = 256;
  const Destinations destinations{workload, netlist.sides};
  Random random{workload.seed, ForEpisodes};
  double shown = 0;
  for (unsigned sample = 0; sample < samples; ++sample) {
    Send send{random.below(netlist.endpoints()), 0};
    send.destination = destinations.draw(send.source, random);
    if (workload.is_directed()) send = workload.sends[sample % workload.sends.size()];
    for (ChannelId id : channels_on_path(netlist, send.source, send.destination)) {
      for (;; id = netlist.output(netlist.channels[id].to.id, 0)) {
        shown += plan.ports.shows(id) ? 1 : 0;
        if (!netlist.is_between(netlist.channels[id].to)) break;
      }
    }
  }
  return shown / samples;
}

double bytes_at(double load, const TracePlan& plan, const Settings& settings,
                const Netlist& netlist) {
  // Measured, for a VCD.
  constexpr double bytes_for_channel = 1100;
  constexpr double bytes_for_cycle = 50;
  constexpr double bytes_for_flit = 25;
  constexpr double bytes_for_packet = 175;

  const Workload& workload = settings.workload;
  Cycle end = workload.warmup_cycles + workload.measured_cycles;
  if (workload.is_directed()) end = 0;
  for (const Send& send : workload.sends) end = std::max(end, send.cycle + 1);
  const auto cycles = static_cast<double>(std::min(end - 1, plan.window.last) + 1 -
                                          std::min(end, plan.window.first));
  const double length = PacketLengths{workload.packet_lengths}.mean();
  const double flits = workload.is_directed() ? length * static_cast<double>(workload.sends.size())
                                              : load * netlist.endpoints() * cycles;
  const bool skips_idle_cycles =
      settings.engine == EngineKind::Fast || settings.engine == EngineKind::Systemc;
  const double clocked =
      skips_idle_cycles && settings.design.empty() && !netlist.types.front().is_time_division
          ? std::min(cycles, flits * (2 * netlist.path_cycles + 2))
          : cycles;
  double channels = 0;
  for (ChannelId id = 0; id < netlist.channels.size(); ++id)
    channels += plan.ports.shows(id) ? 1 : 0;
  const double of_view = bytes_for_channel * channels +
                         flits * channels_shown_on_a_path(plan, workload, netlist) *
                             (bytes_for_flit + netlist.data_bits + bytes_for_packet / length);
  return bytes_for_cycle * clocked + of_view * (settings.engine == EngineKind::Cosim ? 2 : 1);
}

double bytes_in(const WaveFile& file, double vcd_bytes) {
  constexpr double fst_share = 0.14;  // measured
  return vcd_bytes * (file.is_fst() ? fst_share : 1);
}

double room_for(const WaveFile& file) {
  if (file.is_device()) return std::numeric_limits<double>::infinity();
  return static_cast<double>(std::filesystem::space(file.partial_path().parent_path()).available);
}

std::string in_units(double bytes) {
  constexpr std::array<const char*, 5> units{"kB", "MB", "GB", "TB", "PB"};
  std::size_t unit = 0;
  for (bytes /= 1000; bytes >= 1000 && unit + 1 < units.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.{}f} {}", bytes, bytes < 10 ? 1 : 0, units[unit]);
}

}  // namespace

TracePlan plan_trace(const Settings& settings, const Netlist& netlist, WaveFile& file) {
  const std::vector<std::string>& scopes = settings.trace.scopes;
  const auto matching = [&] { return ShownPorts::matching(scopes, netlist); };
  return {&file, scopes.empty() ? ShownPorts::all(netlist) : at_place("--vcd-scope", matching),
          settings.trace.window};
}

void aim_at(const Moment& moment, const Settings& settings, const Netlist& netlist,
            TracePlan& plan) {
  const TraceSettings& trace = settings.trace;
  const auto [first, last] = moment.cycles;
  plan.window = {first - std::min(first, trace.before_cycles),
                 last + std::min(never - last, trace.after_cycles)};
  if (moment.event) plan.focus = focus_on_blocking(*moment.event, netlist);
  if (moment.packet) plan.focus = focus_on_path(*moment.packet, last + 1 - first, netlist);
  const std::vector<ChannelId> channels = channels_in(moment, netlist);
  plan.is_narrowed = trace.scopes.empty() && !channels.empty() &&
                     netlist.channels.size() > most_channels_shown_whole;
  if (plan.is_narrowed) plan.ports = ShownPorts::around(channels, netlist);
}

double estimated_bytes(const TracePlan& plan, const Settings& settings, const Netlist& netlist) {
  return bytes_in(*plan.file, bytes_at(settings.workload.load, plan, settings, netlist));
}

void require_room_for(const WaveFile& file, double vcd_bytes, std::string_view options) {
  if (bytes_in(file, vcd_bytes) <= room_for(file)) return;
  throw InputError(
      fmt::format("{} would take about {}, and its disk has {} free; narrow it with {}{}",
                  quote(file.path().string()), in_units(bytes_in(file, vcd_bytes)),
                  in_units(room_for(file)), options, file.is_fst() ? "" : ", or write an FST"));
}

void require_room_for(const TracePlan& plan, const Settings& settings, const Netlist& netlist) {
  if (estimated_bytes(plan, settings, netlist) <= room_for(*plan.file)) return;
  // A fabric may carry far less than it is offered, but finding that out takes time.
  const Workload& workload = settings.workload;
  const double limit = 1 / channel_load(netlist, matrix_of(workload, netlist.sides)).busiest;
  require_room_for(*plan.file, bytes_at(std::min(workload.load, limit), plan, settings, netlist),
                   "--vcd-window, --vcd-scope or --trigger");
}

}  // namespace weft
