#include "weft/tb/survey.h"

#include "weft/tb/afn/afn_run.h"
#include "weft/tb/footprint.h"
#include "weft/tb/traffic/destinations.h"

namespace weft {
namespace {

void add_deadlock_verdict(Survey& result, const FabricSpec& fabric, const Netlist& netlist) {
  constexpr std::uint64_t most_steps = 1U << 25;  // about a second
  const bool is_quick = std::uint64_t{netlist.endpoints()} * netlist.switches <= most_steps;
  result.was_deadlock_checked = is_quick || !is_free_by_design(fabric, netlist);
  if (result.was_deadlock_checked) result.dependency_cycle = find_dependency_cycle(netlist);
  result.is_deadlock_free = result.dependency_cycle.empty();
}

}  // namespace

Network network_of(const Settings& settings) {
  return settings.is_afn() ? network_of(AfnTree{settings.sized_afn()})
                           : build_network_to_inspect(settings.fabric, Inspection::Metrics);
}

Survey survey(const Settings& settings) {
  const FabricSpec& fabric = settings.fabric;
  const Network network = network_of(settings);
  Survey result;
  result.name = name_of(fabric);
  if (settings.is_afn()) {
    result.afn.emplace(settings.sized_afn());
    result.metrics = measure(network, nullptr);
    result.is_deadlock_free = true;
    return result;
  }
  try {
    require_buildable(network);
  } catch (const InputError& error) {
    result.obstacle = error.what();
    result.metrics = measure(network, nullptr);
    // Only a table's routing is unknown until it is built.
    if (!network.is_routed_by_table()) result.is_deadlock_free = true;
    return result;
  }
  const TrafficMatrix traffic = matrix_of(settings.workload, fabric.sides);
  const Netlist netlist = wire_netlist(network, fabric, traffic.permutation);
  result.metrics = measure(network, &netlist);
  result.load = channel_load(netlist, traffic);
  result.vcs = netlist.vcs;
  add_deadlock_verdict(result, fabric, netlist);
  return result;
}

}  // namespace weft
