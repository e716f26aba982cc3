#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "weft/systemc/systemc_engine.h"
#include "weft/tb/guests/guest_design.h"
#include "weft/tb/inspect/scout.h"
#include "weft/tb/run.h"
#include "weft/tb/settings/settings.h"
#include "weft/tb/verilator/rtl_coverage.h"

namespace weft {

/// For telling the user about work that takes a while.
struct Progress {
  OnBuild on_build;
  std::function<void(Cycle)> on_cycle;
};

/// One run from its settings: the netlist, the engine, the testbench and the files.
class Simulation {
 public:
  /// Bad settings, a fabric too large for the engine or the machine, and a file that cannot be
  /// written or would fill its disk all throw InputError here, before any long work.
  /// A user's switch is built and probed here too, and may change the settings.
  explicit Simulation(const Settings& settings, const OnBuild& on_build = {});

  /// Builds the engine and runs it. Call once. For a trigger, a late window, the slowest packet or
  /// a page, a copy of this process makes the same run first.
  RunResult run(const Progress& progress = {}, const Driver& driver = {});

  /// A fresh one for the netlist: of the kind that the settings name, or always of RTL.
  std::unique_ptr<Engine> make_engine(const OnBuild& on_build, Kernel kernel = Kernel::Own,
                                      RtlCoverage* coverage = nullptr) const;
  std::unique_ptr<Engine> make_rtl(const OnBuild& on_build, RtlCoverage* coverage = nullptr) const;

  bool design_routes_itself() const { return guest_ && guest_->design().spec().routes_itself(); }

  const Settings& settings() const { return settings_; }
  const Netlist& netlist() const { return netlist_; }
  const std::optional<GuestDesign>& guest() const { return guest_; }

 private:
  ScoutReport look_ahead(const Progress& progress) const;
  void write_page(const RunResult& result) const;

  Settings settings_;
  std::optional<WaveFile> waveform_;
  std::optional<OutputFile> events_;
  std::optional<OutputFile> record_;
  std::optional<Network> network_;  // kept only for a page
  std::optional<GuestDesign> guest_;
  Netlist netlist_;
  std::optional<TracePlan> trace_;
};

}  // namespace weft
