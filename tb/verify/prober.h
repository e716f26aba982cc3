#pragma once

#include <vector>

#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verify/player.h"

namespace weft {

/// Tries packets on an idle instance of a design, and judges nothing.
class Prober {
 public:
  struct Sighting {
    Cycle cycle;
    unsigned output;
    unsigned vc;
    Flit flit;
  };

  Prober(const Design& design, const PortMap& ports, const Position& position)
      : ports_(ports),
        dut_(design, "design", ports, position),
        player_(ports, design.spec().reset_cycles, dut_) {}

  /// A packet with every byte kept, and `mark` as its data.
  PlannedPacket packet(unsigned input, std::uint64_t dest, unsigned beats = 1,
                       std::uint64_t mark = 5) const;

  /// The beats that come out, until all have, or nothing moves for `wait_cycles`, or the design
  /// stops. Unless all do, the next trial has a new instance.
  std::vector<Sighting> watch(const Episode& episode, Cycle wait_cycles);

  /// Makes the next trial start from power-on.
  void restart() { is_idle_ = false; }

  /// Whether an assertion or a broken rule has ended any trial.
  bool has_stopped() const { return has_stopped_; }

  /// In the latest trial.
  bool has_all_credits() const { return !player_.sources.lane_owed_credits(); }
  std::uint64_t beats_taken() const { return player_.sources.beats_taken(); }

 private:
  bool note_sightings(std::vector<Sighting>& seen) const;

  const PortMap& ports_;
  RtlDut dut_;
  Player player_;
  bool is_idle_ = false;
  bool has_stopped_ = false;
};

// The steps of probe_behaviour(), in order. Each is in the file of the same name.
void probe_routes(const Design& design, Prober& prober, Behaviour& behaviour);
void probe_timing(const Design& design, Prober& prober, Behaviour& behaviour);
void probe_sidebands(const Design& design, Prober& prober, Behaviour& behaviour);

}  // namespace weft
