#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "weft/base/random.h"
#include "weft/engine/stream_pins.h"
#include "weft/tb/traffic/workload.h"

namespace weft {

/// Drives every sink's `ready`. Time is cut into periods of `stall_cycles`, and in each a sink
/// stalls or not by chance. That follows from the seed and the period alone, so cycles can be
/// skipped.
class SinkDriver {
 public:
  SinkDriver(const Workload& workload, StreamPins& pins)
      : pins_(pins),
        seed_(workload.seed),
        period_cycles_(workload.stall_cycles),
        stall_chance_(static_cast<std::uint32_t>(std::ceil(workload.sink_stall * (1 << digits)))),
        period_end_(stall_chance_ == 0 ? never : 0) {
    std::fill(pins.ready.words.begin(), pins.ready.words.end(), ~std::uint64_t{0});
  }

  void drive(Cycle cycle) {
    if (cycle < period_end_) return;
    const Cycle period = cycle / period_cycles_;
    period_end_ = (period + 1) * period_cycles_;
    Random random{seed_, ForSinks, period};
    for (std::uint64_t& ready : pins_.ready.words) ready = ~draw_stalls(random);
  }

 private:
  static constexpr unsigned digits = 16;

  /// 64 sinks at once. Each step takes a bit's chance from p to (p + digit) / 2.
  std::uint64_t draw_stalls(Random& random) const {
    std::uint64_t stalls = 0;
    for (unsigned digit = 0; digit < digits; ++digit) {
      stalls = (stall_chance_ >> digit & 1) != 0 ? stalls | random.bits() : stalls & random.bits();
    }
    return stalls;
  }

  StreamPins& pins_;
  std::uint64_t seed_;
  Cycle period_cycles_;
  std::uint32_t stall_chance_;  // a binary fraction
  Cycle period_end_;
};

}  // namespace weft
