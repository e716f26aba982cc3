#include "weft/tb/simulation.h"

#include "weft/fast/fast_engine.h"
#include "weft/systemc/systemc_engine.h"
#include "weft/tb/footprint.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/tb/verilator/rtl_engine.h"
#include "weft/waves/gtkwave_layout.h"

namespace weft {

Simulation::Simulation(const Settings& settings) : settings_(settings) {
  validate(settings);
  if (!settings.vcd.empty()) vcd_.emplace(settings.vcd);
  if (vcd_ && !vcd_->is_device()) require_writable_layout(settings.vcd);
  const Network network = build_network(settings.fabric);
  require_buildable(network);
  require_room_for(network, settings);
  netlist_ = build_netlist(network, settings.fabric,
                           permutation_of(settings.workload, settings.fabric.sides));
}

RunResult Simulation::run(const Progress& progress) {
  RunOptions options;
  options.explain = settings_.explain || settings_.workload.is_directed();
  options.vcd = vcd_ ? &*vcd_ : nullptr;
  options.on_cycle = progress.on_cycle;
  return weft::run(netlist_, *make_engine(progress), settings_.workload, options);
}

std::unique_ptr<Engine> Simulation::make_engine(const Progress& progress) const {
  if (settings_.engine == EngineKind::Fast) return make_fast_engine(netlist_);
  if (settings_.engine == EngineKind::Systemc) return make_systemc_engine(netlist_);
  auto rtl = make_rtl_engine(netlist_, {settings_.rtl_folder, {}, progress.on_build});
  if (settings_.engine == EngineKind::Rtl) return rtl;
  return make_lockstep_engine(netlist_, make_systemc_engine(netlist_), std::move(rtl));
}

}  // namespace weft
