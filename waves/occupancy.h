#pragma once

#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "weft/engine/stream_pins.h"
#include "weft/topology/route.h"
#include "weft/waves/blocking.h"

namespace weft {

/// Which packets are in which blocks and on which channels, followed from the pins alone.
/// A cycle is begin_cycle(), a look at the state, and end_cycle().
class Occupancy {
 public:
  /// A packet, from when its head enters a block until its tail leaves.
  struct Resident {
    Packet packet;
    LaneId exit;
    SwitchOutput where;
    Cycle due;           ///< when its head would leave an idle block
    unsigned flits = 0;  ///< in the block, not counting one that enters in this cycle
    bool head_has_left = false;
    std::optional<BlockingEvent> event{};
  };

  /// A packet, from when its head is first offered on a lane until its tail crosses.
  struct Owner {
    Packet packet;
    Cycle since;
    bool head_has_crossed = false;
    std::optional<BlockingEvent> gap{};  ///< at a sink
  };

  Occupancy(const Netlist& netlist, const PacketTable& packets)
      : netlist_(netlist), packets_(packets), tracer_(netlist) {}

  /// Heads enter blocks now, since an adapter passes them on within the cycle.
  void begin_cycle(Cycle cycle, const StreamPins& pins);
  void end_cycle(const StreamPins& pins);

  /// Null if there is none.
  const Owner* owner_of(LaneId lane) const;
  const std::vector<Resident>* buffer_at(LaneId input) const;

  /// The input that a packet's flits come from, to leave a block on `exit`.
  std::optional<LaneId> feeder_of(LaneId exit, const Packet& packet) const;

  /// The input whose buffer a flit sent on `exit` will wait in, past any credit link.
  LaneId buffer_beyond(LaneId exit) const;

  bool has_credit(LaneId exit) const;

  /// The switch output that drives `channel`, or if a source does, the first that `packet` needs.
  SwitchOutput nearest_output(ChannelId channel, const Packet& packet) const;

  std::unordered_map<LaneId, std::vector<Resident>> buffers;  ///< by input; oldest first
  std::unordered_map<LaneId, Owner> owners;

 private:
  void enter_block(LaneId input, const Packet& packet, Route route, Cycle cycle);
  void leave_block(LaneId input, bool is_tail);

  const Netlist& netlist_;
  const PacketTable& packets_;
  Tracer tracer_;
  std::unordered_map<LaneId, unsigned> credits_owed_;
  std::map<std::pair<PacketId, BlockId>, LaneId> inputs_;  // by which a resident came in
};

}  // namespace weft
