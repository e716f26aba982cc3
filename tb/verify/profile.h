#pragma once

#include <cstdint>
#include <vector>

#include "weft/base/random.h"
#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// A kind of traffic, from which an episode is drawn.
struct Profile {
  enum class Aim : std::uint8_t {
    Uniform,
    OneOutput,
    TwoOutputs,
    Shifted,  ///< input i sends to output i + `output`
    Runs,     ///< each input keeps to one output for some packets
  };

  Cycle cycles = 100;                        ///< roughly
  std::uint64_t inputs = ~std::uint64_t{0};  ///< a bit for each that sends
  Aim aim = Aim::Uniform;
  unsigned output = 0;
  double drop_chance = 0;  ///< of an unmapped destination, where there are any
  double load = 1;
  unsigned least_beats = 1;
  unsigned most_beats = 1;
  double gap_chance = 0;  ///< before each beat within a packet
  Cycle gap_cycles = 0;   ///< 0 for a few, at random

  Cycle opening_stall_cycles = 0;  ///< on every output
  std::uint64_t stalled_outputs = 0;
  double stall_share = 0;
  double mean_stall_cycles = 1;
  bool has_lazy_sinks = false;
  bool withdraws = false;
  bool is_cut_by_reset = false;
  std::optional<Audit> audit;
};

Episode draw_episode(const Profile& profile, const PortMap& ports, const Behaviour& behaviour,
                     Random& random);

}  // namespace weft
