#pragma once

#include <cstdint>
#include <vector>

#include "weft/tb/guests/placement.h"

namespace weft {

/// Which handshake pins of a switch follow which others within a cycle. Each path has been seen to
/// act, so none is false; a rare one may be missed.
struct CombinationalPaths {
  /// The pins that follow one: a bit for each port.
  struct Followers {
    std::uint64_t valid_outputs = 0;
    std::uint64_t flow_inputs = 0;  ///< their ready or credit
  };

  /// Whether a flit can cross the switch in the cycle that it is offered.
  bool flows_through() const;

  std::vector<Followers> of_valid;  ///< by input
  std::vector<Followers> of_flow;   ///< by output
};

/// Changes each pin in turn, between the clock edges of some random traffic.
CombinationalPaths find_combinational_paths(const Design& design, const Behaviour& behaviour);

/// Throws DesignFault, with the pins in order, if the paths close a loop among these seats.
void require_no_loop(const CombinationalPaths& paths, const std::vector<Seat>& seats,
                     const Netlist& netlist, const PortMap& ports);

}  // namespace weft
