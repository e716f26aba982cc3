#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "weft/tb/verify/dut.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// Drives ready or credit on the outputs of a switch, and holds each output to its handshake.
class Sinks {
 public:
  Sinks(const PortMap& ports, std::vector<PortPins>& pins) : ports_(ports), pins_(pins) { reset(); }

  void reset();
  void load(const Episode& episode);

  void drive(Cycle cycle);
  /// Once the pins have settled. A broken rule throws DesignFault.
  void check();

  /// Ends the stalls, and those to come.
  void release();
  void stop_being_lazy() { are_lazy_ = false; }

  bool owe_credits() const {
    return std::any_of(lanes_.begin(), lanes_.end(),
                       [](const Lane& lane) { return lane.credits_owed > 0; });
  }
  bool are_lazy() const { return are_lazy_; }
  bool is_any_stalled(Cycle cycle) const { return cycle < last_stall_end_; }

 private:
  struct Lane {
    Cycle stall_end = 0;
    unsigned credits_owed = 0;
  };
  /// An offer that was not taken.
  struct Waiting {
    std::uint64_t valid = 0;
    Flit flit;
  };

  Lane& lane_of(unsigned output, unsigned vc) { return lanes_[output * ports_.vcs + vc]; }
  std::uint64_t return_credits(unsigned output, std::uint64_t unstalled, Cycle cycle);
  void check_offer_stayed(unsigned output) const;
  void check_transfer(unsigned output, std::uint64_t vcs);

  const PortMap& ports_;
  std::vector<PortPins>& pins_;
  std::vector<Lane> lanes_;
  std::vector<Waiting> waiting_;
  std::vector<Stall> stalls_;  // those to come, the earliest last
  Cycle last_stall_end_ = 0;
  bool are_lazy_ = false;
};

}  // namespace weft
