#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "weft/engine/packet_table.h"
#include "weft/topology/netlist.h"

namespace weft {

enum class Cause : std::uint8_t {
  SourceQueue,      ///< behind an earlier packet of the same source
  BehindHead,       ///< in a buffer, behind another packet
  LostArbitration,  ///< another packet won the output in this cycle
  OutputHeld,       ///< another packet won the output earlier, and has not ended
  NoVc,             ///< the same, of the virtual channel that it needs
  SlotWait,         ///< it is another input's turn on a time-division bus
  DownstreamFull,   ///< it has the output, but the next buffer has no room
  SinkStall,        ///< it has the output, but the sink is not ready
  FlitGap,          ///< its head has arrived, and its next flit is late
  Unknown,          ///< the pins show no reason, which points to a faulty design
};

std::string_view name_of(Cause cause);

/// One virtual channel of a channel. A stream has only VC 0.
using LaneId = std::uint32_t;

constexpr LaneId lane_of(ChannelId channel, unsigned vc = 0) {
  return channel * logic::max_vcs + vc;
}
constexpr ChannelId channel_of(LaneId lane) { return lane / logic::max_vcs; }
constexpr unsigned vc_of(LaneId lane) { return lane % logic::max_vcs; }

struct SwitchOutput {
  BlockId block;
  Port port;
};

/// Why a packet cannot move in one cycle.
struct Wait {
  Cause cause;
  std::optional<Packet> by;
};

/// Consecutive cycles in which a packet waits at one place behind one other packet.
/// A packet's events add up to exactly what its latency has above the idle fabric's.
struct BlockingEvent {
  Cycle cycle;
  Cycle cycles;
  Packet packet;
  LaneId lane;         ///< the packet is at this lane's far end, or at its source
  SwitchOutput where;  ///< the output that it needs; in a link or at a sink, the one that it left
  Wait wait;           ///< that of the last cycle
};

/// "6→4"
std::string name_of(const Packet& packet);

/// "cycle 1: packet 6→4 waits 4 cycles at stage 0 switch 2: output 1 is held by packet 2→7"
/// An event of no length is given without its times.
std::string describe(const BlockingEvent& event, const Netlist& netlist);

}  // namespace weft
