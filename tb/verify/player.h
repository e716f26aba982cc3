#pragma once

#include "weft/tb/verify/sinks.h"
#include "weft/tb/verify/sources.h"

namespace weft {

/// Plays episodes on a switch, a cycle at a time: settle(), a look at the pins, and clock().
/// Any method may throw DesignFault.
class Player {
 public:
  Player(const PortMap& ports, unsigned reset_cycles, Dut& dut, const Routes* routes = nullptr)
      : pins(ports),
        sources(ports, routes, pins.inputs),
        sinks(ports, pins.outputs),
        dut_(dut),
        reset_cycles_(reset_cycles) {}

  void power_on(const PowerOn& start);

  /// Every port is idle during a reset and for a few cycles after, when no output may be valid.
  void reset();

  /// The episode must last until the next one.
  void load(const Episode& episode);

  void settle();
  void clock();

  Cycle cycle() const { return pins.cycle.value_or(0); }
  /// Cycles since power-on.
  Cycle ticks() const { return ticks_; }

  SwitchPins pins;
  Sources sources;
  Sinks sinks;

 private:
  Dut& dut_;
  unsigned reset_cycles_;
  Cycle ticks_ = 0;
};

}  // namespace weft
