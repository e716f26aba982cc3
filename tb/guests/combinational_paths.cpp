#include "weft/tb/guests/combinational_paths.h"

#include <fmt/format.h>

#include "weft/base/cycles.h"
#include "weft/tb/verify/player.h"
#include "weft/tb/verify/profile.h"
#include "weft/topology/names.h"

namespace weft {
namespace {

CombinationalPaths::Followers changed_pins(const SwitchPins& before, const SwitchPins& after) {
  CombinationalPaths::Followers changed;
  for (std::size_t port = 0; port < before.outputs.size(); ++port) {
    changed.valid_outputs |= std::uint64_t{before.outputs[port].valid != after.outputs[port].valid}
                             << port;
  }
  for (std::size_t port = 0; port < before.inputs.size(); ++port) {
    changed.flow_inputs |= std::uint64_t{before.inputs[port].flow != after.inputs[port].flow}
                           << port;
  }
  return changed;
}

void try_each_pin(Dut& dut, SwitchPins& pins, unsigned vcs, CombinationalPaths& paths) {
  const auto try_change = [&](CombinationalPaths::Followers& followers, auto change) {
    SwitchPins trial = pins;
    change(trial);
    dut.settle(trial);
    followers.valid_outputs |= changed_pins(pins, trial).valid_outputs;
    followers.flow_inputs |= changed_pins(pins, trial).flow_inputs;
  };
  for (std::size_t port = 0; port < pins.inputs.size(); ++port) {
    try_change(paths.of_valid[port], [&](SwitchPins& trial) { trial.inputs[port].valid = 0; });
  }
  for (std::size_t port = 0; port < pins.outputs.size(); ++port) {
    try_change(paths.of_flow[port],
               [&](SwitchPins& trial) { trial.outputs[port].flow ^= low_bits(vcs); });
  }
  dut.settle(pins);
}

// Each channel is two nodes of a graph.
std::uint32_t valid_node(ChannelId channel) { return 2 * channel; }
std::uint32_t flow_node(ChannelId channel) { return 2 * channel + 1; }

std::string name_of_pin(std::uint32_t node, const std::vector<Seat>& seats, const Netlist& netlist,
                        const PortMap& ports) {
  const ChannelId channel = node / 2;
  const bool is_valid = node == valid_node(channel);
  const BlockId driver =
      (is_valid ? netlist.channels[channel].from : netlist.channels[channel].to).id;
  const Seat& seat = *std::find_if(seats.begin(), seats.end(),
                                   [&](const Seat& one) { return one.block == driver; });
  const std::vector<ChannelId>& side = is_valid ? seat.outputs : seat.inputs;
  const char* const flow = ports.inputs.has_credits() ? "credit" : "ready";
  return fmt::format("{} {}{} {}", instance_name(netlist, driver).path(), is_valid ? "out" : "in",
                     std::find(side.begin(), side.end(), channel) - side.begin(),
                     is_valid ? "valid" : flow);
}

}  // namespace

bool CombinationalPaths::flows_through() const {
  return std::any_of(of_valid.begin(), of_valid.end(),
                     [](const Followers& one) { return one.valid_outputs != 0; });
}

CombinationalPaths find_combinational_paths(const Design& design, const Behaviour& behaviour) {
  const PortMap& ports = design.ports();
  CombinationalPaths paths;
  paths.of_valid.resize(ports.inputs.size());
  paths.of_flow.resize(ports.outputs.size());
  Profile profile;
  profile.cycles = 150 + 4 * std::min(behaviour.capacity_flits, 64U);
  profile.most_beats = 3;
  profile.stalled_outputs = ~std::uint64_t{0};
  profile.stall_share = 0.4;
  Random random{0, 0};
  RtlDut dut{design, "design"};
  Player player{ports, design.spec().reset_cycles, dut};
  for (const double load : {0.15, 1.0}) {
    profile.load = load;
    const Episode episode = draw_episode(profile, ports, behaviour, random);
    try {
      player.power_on({});
      player.reset();
      player.load(episode);
      for (; player.cycle() < profile.cycles + behaviour.start_up_cycles; player.clock()) {
        player.settle();
        try_each_pin(dut, player.pins, ports.vcs, paths);
        player.sinks.check();
      }
    } catch (
        const DesignFault&) {  // the paths found so far are real, and the run will judge the rest
    }
  }
  return paths;
}

void require_no_loop(const CombinationalPaths& paths, const std::vector<Seat>& seats,
                     const Netlist& netlist, const PortMap& ports) {
  Digraph graph(2 * netlist.channels.size());
  const auto add = [&](const Seat& seat, std::uint32_t from,
                       const CombinationalPaths::Followers& followers) {
    for_each_bit(followers.valid_outputs, [&](unsigned port) {
      if (seat.outputs[port] != no_channel) graph[from].push_back(valid_node(seat.outputs[port]));
    });
    for_each_bit(followers.flow_inputs, [&](unsigned port) {
      if (seat.inputs[port] != no_channel) graph[from].push_back(flow_node(seat.inputs[port]));
    });
  };
  for (const Seat& seat : seats) {
    for (std::size_t port = 0; port < seat.inputs.size(); ++port) {
      if (seat.inputs[port] != no_channel)
        add(seat, valid_node(seat.inputs[port]), paths.of_valid[port]);
    }
    for (std::size_t port = 0; port < seat.outputs.size(); ++port) {
      if (seat.outputs[port] != no_channel)
        add(seat, flow_node(seat.outputs[port]), paths.of_flow[port]);
    }
  }
  std::vector<std::string> loop;
  for (const std::uint32_t node : find_cycle(graph))
    loop.push_back(name_of_pin(node, seats, netlist, ports));
  if (loop.empty()) return;
  throw DesignFault(Check::CombinationalLoop,
                    fmt::format("each of these follows the one before within a cycle: {} → {}; "
                                "--link-stages 1 breaks the loop",
                                fmt::join(loop, " → "), loop.front()));
}

}  // namespace weft
