#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "weft/tb/guests/guest_design.h"
#include "weft/tb/run.h"
#include "weft/tb/settings/settings.h"

namespace weft {

/// For telling the user about work that takes a while.
struct Progress {
  OnBuild on_build;
  std::function<void(Cycle)> on_cycle;
};

/// One run from its settings: the netlist, the engine, the testbench and the waveform.
class Simulation {
 public:
  /// Bad settings, a fabric too large for the engine or the machine, and a VCD that cannot be
  /// written all throw InputError here, before any long work.
  /// A user's switch is built and probed here too, and may change the settings.
  explicit Simulation(const Settings& settings, const OnBuild& on_build = {});

  /// Builds the engine and runs it. Call once.
  RunResult run(const Progress& progress = {});

  /// Where the VCD is until it is whole; empty if there is no such file.
  std::filesystem::path partial_vcd() const { return vcd_ ? vcd_->partial_path() : ""; }

  const Settings& settings() const { return settings_; }
  const Netlist& netlist() const { return netlist_; }
  const std::optional<GuestDesign>& guest() const { return guest_; }

 private:
  std::unique_ptr<Engine> make_engine(const Progress& progress) const;

  Settings settings_;
  std::optional<OutputFile> vcd_;
  std::optional<GuestDesign> guest_;
  Netlist netlist_;
};

}  // namespace weft
