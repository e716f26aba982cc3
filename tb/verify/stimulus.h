#pragma once

#include <cstdint>
#include <optional>
#include <tuple>
#include <vector>

#include "weft/base/types.h"
#include "weft/tb/design/flit.h"
#include "weft/tb/verilator/rtl_block.h"

namespace weft {

struct Beat {
  Flit flit;
  Cycle gap_cycles = 0;  ///< idle after the beat before it is taken; 0 for a packet's first
};

struct PlannedPacket {
  std::uint64_t dest() const { return beats.front().flit[Role::Dest]; }

  unsigned input = 0;
  unsigned vc = 0;
  Cycle cycle = 0;  ///< it is offered then, or once those before it on its lane are taken
  std::vector<Beat> beats;
};

/// An output takes nothing on a VC, or returns no credit, for a time.
struct Stall {
  unsigned output = 0;
  unsigned vc = 0;
  Cycle cycle = 0;
  Cycle cycles = 1;
};

/// A path that is filled up, with its output stalled, before an episode and again after it.
struct Audit {
  unsigned input = 0;
  unsigned output = 0;
  unsigned vc = 0;
};

/// What the testbench does between two resets. No two lanes have beats with the same data, so a
/// beat shows where it came from even if the switch has no pin for that.
struct Episode {
  std::vector<PlannedPacket> packets;
  std::vector<Stall> stalls;
  bool has_lazy_sinks = false;  ///< they raise ready only once they have seen valid
  bool withdraws = false;       ///< sources that may, take back an offer that is refused
  Cycle reset_cycle = never;    ///< cuts it short; otherwise it ends when all is delivered
  std::optional<Audit> audit{};
};

/// All that a test does, from power-on.
struct Stimulus {
  std::vector<Episode> episodes;
  /// If there is one, the switch starts so, in lockstep with a twin whose registers start at 0.
  std::optional<PowerOn> power_on{};
};

struct StimulusSize {
  friend bool operator<(const StimulusSize& a, const StimulusSize& b) {
    return std::tie(a.packets, a.stalls, a.beats) < std::tie(b.packets, b.stalls, b.beats);
  }

  std::size_t packets = 0;
  std::size_t stalls = 0;
  std::size_t beats = 0;
};

inline StimulusSize size_of(const Stimulus& stimulus) {
  StimulusSize size;
  for (const Episode& episode : stimulus.episodes) {
    size.packets += episode.packets.size();
    size.stalls += episode.stalls.size();
    for (const PlannedPacket& packet : episode.packets) size.beats += packet.beats.size();
  }
  return size;
}

}  // namespace weft
