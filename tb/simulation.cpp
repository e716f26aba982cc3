#include "weft/tb/simulation.h"

#include "weft/fast/fast_engine.h"
#include "weft/systemc/systemc_engine.h"
#include "weft/tb/footprint.h"
#include "weft/tb/guests/guest_fabric.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/tb/verilator/rtl_engine.h"
#include "weft/waves/gtkwave_file.h"

namespace weft {

Simulation::Simulation(const Settings& settings, const OnBuild& on_build) : settings_(settings) {
  validate(settings);
  if (!settings.vcd.empty()) vcd_.emplace(settings.vcd);
  if (vcd_ && !vcd_->is_device()) require_writable_layout(settings.vcd);
  const Network network = build_network(settings.fabric);
  require_buildable(network);
  require_room_for(network, settings);
  if (!settings.design.empty()) guest_.emplace(settings_, network, on_build);
  const Permutation permutation = permutation_of(settings.workload, settings.fabric.sides);
  // Weft cannot know the paths of a design that routes itself, nor so whether they deadlock.
  netlist_ = guest_ && guest_->design().spec().address
                 ? wire_netlist(network, settings_.fabric, permutation)
                 : build_netlist(network, settings_.fabric, permutation);
}

RunResult Simulation::run(const Progress& progress) {
  RunOptions options;
  options.explain = settings_.explain || (settings_.workload.is_directed() && !guest_);
  options.vcd = vcd_ ? &*vcd_ : nullptr;
  options.on_cycle = progress.on_cycle;
  return weft::run(netlist_, *make_engine(progress), settings_.workload, options);
}

std::unique_ptr<Engine> Simulation::make_engine(const Progress& progress) const {
  if (settings_.engine == EngineKind::Fast) return make_fast_engine(netlist_);
  std::unique_ptr<Guests> guests = guest_ ? make_guests(netlist_, *guest_) : nullptr;
  if (settings_.engine == EngineKind::Systemc)
    return make_systemc_engine(netlist_, std::move(guests));
  auto rtl =
      make_rtl_engine(netlist_, {settings_.rtl_folder, {}, progress.on_build}, std::move(guests));
  if (settings_.engine == EngineKind::Rtl) return rtl;
  return make_lockstep_engine(netlist_, make_systemc_engine(netlist_), std::move(rtl));
}

}  // namespace weft
