#pragma once

#include <cstdint>

#include "weft/base/random.h"
#include "weft/engine/packet_table.h"
#include "weft/tb/histogram.h"

namespace weft {

/// What the deliveries of a run add up to.
class Statistics {
 public:
  /// Latency covers the packets created from `window_start` up to, but not in, `window_end`.
  Statistics(Cycle window_start, Cycle window_end)
      : window_start_(window_start), window_cycles_(window_end - window_start) {}

  void record(const Packet& packet, Cycle delivered) {
    ++packets_;
    // The packet is named by its source and its creation, which no detail of the testbench affects.
    digest_ += scramble(scramble(packet.created * max_endpoints + packet.source) +
                        delivered * max_endpoints + packet.destination);
    if (packet.created - window_start_ < window_cycles_) latency_.add(delivered - packet.created);
  }

  std::uint64_t packets() const { return packets_; }
  std::uint64_t digest() const { return digest_; }
  const Histogram& latency() const { return latency_; }

 private:
  Cycle window_start_;
  Cycle window_cycles_;
  std::uint64_t packets_ = 0;
  std::uint64_t digest_ = 0;
  Histogram latency_;
};

}  // namespace weft
