#pragma once

#include <cstdint>
#include <vector>

#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verilator/line_coverage.h"

namespace weft {

/// What a switch has been put through. Each set of ports has a bit for each.
struct Tally {
  struct Bypass {
    std::uint64_t packets = 0;
    unsigned input = 0;
    unsigned output = 0;
  };

  explicit Tally(const PortMap& ports) : outputs_reached(ports.inputs.size()) {}

  Cycle cycles = 0;
  Cycle cycles_stalled = 0;   ///< in which an output was not ready
  std::uint64_t packets = 0;  ///< delivered whole
  std::uint64_t resets_in_traffic = 0;
  std::uint64_t audits = 0;

  std::vector<std::uint64_t> outputs_reached;  ///< by input
  std::uint64_t refusing_inputs = 0;
  std::uint64_t back_to_back_inputs = 0;
  std::uint64_t pausing_inputs = 0;  ///< within a packet
  std::uint64_t contended_outputs = 0;
  std::uint64_t stalled_outputs = 0;
  std::uint64_t outputs_stalled_at_end = 0;  ///< of a packet
  std::uint64_t vcs_used = 0;
  bool had_all_inputs_at_once = false;
  bool had_one_beat = false;
  bool had_packet_past_capacity = false;
  bool had_partial_beat = false;
  bool had_drop = false;
  bool had_reset_within_packet = false;
  bool had_rival_within_packet = false;  ///< so that interleaving could have happened
  bool had_two_of_a_flow = false;        ///< inside at once, so that reordering could have

  // Design choices.
  std::uint64_t packets_interleaved = 0;
  std::uint64_t packets_reordered = 0;
  Bypass worst_bypass;
};

/// The situations that a switch of this shape can be in, and those that it never was.
Coverage functional_coverage(const Tally& tally, const PortMap& ports, const Behaviour& behaviour);

}  // namespace weft
