#pragma once

#include <string>
#include <vector>

#include "weft/engine/stream_pins.h"

namespace weft {

/// All the guest blocks of a netlist, which an engine hosts among its own. Unlike Weft's blocks,
/// they may have paths from inputs to outputs. Each method may throw DesignFault.
class Guests {
 public:
  Guests() = default;
  Guests(const Guests&) = delete;
  Guests& operator=(const Guests&) = delete;
  virtual ~Guests() = default;

  /// The channels between a guest and an endpoint or another block. All are streams.
  virtual const std::vector<ChannelId>& borders() const = 0;

  /// Reads the pins on the borders that others drive, and writes the rest. Call it at least once
  /// in a cycle, and again if those pins change.
  virtual void settle(StreamPins& channels) = 0;

  /// Writes the channels between guests too.
  virtual void show(StreamPins& channels) const = 0;

  virtual void clock() = 0;

  /// As in Engine.
  virtual std::string holders_of(PacketTag tag) const = 0;
};

}  // namespace weft
