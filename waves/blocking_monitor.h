#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "weft/engine/stream_pins.h"
#include "weft/waves/blocking_log.h"

namespace weft {

/// The packet at the front of the buffer that a channel feeds, and what holds it there.
struct BufferFront {
  ChannelId input;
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

  /// Of the cycle last observed, for each buffer that holds a packet.
  const std::vector<BufferFront>& fronts() const { return fronts_; }
  const BlockingLog& log() const { return log_; }

 private:
  /// A packet, from when its head enters a block until its tail leaves.
  struct Resident {
    Packet packet;
    ChannelId exit;
    SwitchOutput where;
    Cycle due;  // when its head would leave an idle block
    bool head_has_left = false;
    std::optional<BlockingEvent> event{};
  };

  /// A packet, from when its head is first offered on a channel until its tail crosses.
  struct Owner {
    Packet packet;
    Cycle since;
    bool head_has_crossed = false;
    std::optional<BlockingEvent> gap{};  // at a sink
  };

  void note_owners(const StreamPins& pins);
  void watch_buffer(ChannelId input, std::vector<Resident>& residents, const StreamPins& pins);
  void watch_sink(ChannelId channel, Owner& owner, const StreamPins& pins);
  std::optional<Wait> wait_of_front(const Resident& front, const StreamPins& pins) const;

  void cross(ChannelId channel, const StreamPins& pins);
  void leave_source(ChannelId channel, const Packet& packet);
  void leave_block(ChannelId exit, const Packet& packet, bool is_tail);
  void enter_block(ChannelId input, const Packet& packet, Route route);
  SwitchOutput nearest_output(ChannelId channel, const Packet& packet) const;

  void extend(std::optional<BlockingEvent>& open, const BlockingEvent& this_cycle);
  void close(std::optional<BlockingEvent>& open);

  const Netlist& netlist_;
  const PacketTable& packets_;
  Cycle now_ = 0;
  std::unordered_map<ChannelId, std::vector<Resident>> buffers_;  // by input; oldest first
  std::unordered_map<ChannelId, Owner> owners_;
  std::vector<std::optional<Packet>> last_sent_;  // by source
  std::vector<BufferFront> fronts_;
  BlockingLog log_;
};

}  // namespace weft
