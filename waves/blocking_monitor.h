#pragma once

#include <optional>
#include <vector>

#include "weft/engine/stream_pins.h"
#include "weft/waves/blocking_log.h"
#include "weft/waves/occupancy.h"

namespace weft {

/// The packet at the front of a buffer, and what holds it there.
struct BufferFront {
  LaneId input;
  Packet packet;
  std::optional<Wait> wait;
};

/// Finds who waits for whom. It sees only the pins between blocks, so it serves every engine alike.
class BlockingMonitor {
 public:
  BlockingMonitor(const Netlist& netlist, const PacketTable& packets, std::size_t events_kept);

  /// Call once for each cycle with a flit in the fabric, in order.
  void observe(Cycle cycle, const StreamPins& pins);

  /// Ends the waits that are still going on, which only a failed run has.
  void finish();

  const Occupancy& occupancy() const { return occupancy_; }

  /// Of the cycle last observed, for each buffer that holds a packet.
  const std::vector<BufferFront>& fronts() const { return fronts_; }
  const BlockingLog& log() const { return log_; }

 private:
  using Resident = Occupancy::Resident;

  void watch_buffer(LaneId input, std::vector<Resident>& residents, const StreamPins& pins);
  void watch_sink(ChannelId channel, Occupancy::Owner& owner, const StreamPins& pins);
  void note_source_wait(ChannelId channel, const Packet& packet);

  std::optional<Wait> wait_of_front(LaneId input, const Resident& front,
                                    const StreamPins& pins) const;
  Wait wait_for_bus(const Resident& front) const;
  Wait wait_in_router(LaneId input, const Resident& front, const StreamPins& pins) const;
  Wait wait_for_room(const Resident& front) const;
  Wait wait_for_owner(const Resident& front, const Occupancy::Owner& owner) const;

  void extend(std::optional<BlockingEvent>& open, const BlockingEvent& this_cycle);
  void close(std::optional<BlockingEvent>& open);

  const Netlist& netlist_;
  Cycle now_ = 0;
  Occupancy occupancy_;
  std::vector<std::optional<Packet>> last_sent_;  // by source
  std::vector<BufferFront> fronts_;
  BlockingLog log_;
};

}  // namespace weft
