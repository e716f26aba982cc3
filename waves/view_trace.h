#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "weft/waves/blocking_monitor.h"
#include "weft/waves/trace_signals.h"
#include "weft/waves/vcd_writer.h"

namespace weft {

/// The signals of one view of a fabric in a VCD, under a scope of its own.
class ViewTrace {
 public:
  /// Declares the signals.
  ViewTrace(VcdWriter& vcd, std::string_view name, const Netlist& netlist,
            const PacketTable& packets);

  /// `pins` must have a payload.
  void write(const StreamPins& pins, const std::vector<BufferFront>& fronts);

 private:
  void declare_port(const std::string& scope, ChannelId channel, unsigned fields);
  void move_to_scope(const std::vector<std::string>& path);

  void write_channel(ChannelId channel, const StreamPins& pins);
  void write_fronts(const std::vector<BufferFront>& fronts);
  void write_front(ChannelId input, const std::optional<Packet>& packet,
                   const std::optional<Wait>& wait);
  void write_packet(ChannelId channel, trace::Field first, const std::optional<Packet>& packet);

  VcdWriter::Signal signal(ChannelId channel, unsigned field) const {
    return first_signal_[channel] + field;
  }

  VcdWriter& vcd_;
  const PacketTable& packets_;
  std::vector<VcdWriter::Signal> first_signal_;  // by channel
  std::vector<std::string> open_scopes_;
  // What the last cycle showed, so that only what may have changed is visited.
  BitVector was_valid_;
  BitVector was_ready_;
  BitVector had_front_;
};

}  // namespace weft
