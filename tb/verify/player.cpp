#include "weft/tb/verify/player.h"

#include <fmt/format.h>

namespace weft {

void Player::power_on(const PowerOn& start) {
  ticks_ = 0;
  pins.cycle.reset();
  dut_.power_on(start);
}

void Player::reset() {
  sources.reset();
  sinks.reset();
  pins.cycle.reset();
  for (unsigned step = 0; step < reset_cycles_ + idle_cycles_after_reset; ++step) {
    pins.is_in_reset = step < reset_cycles_;
    dut_.settle(pins);
    for (unsigned output = 0; !pins.is_in_reset && output < pins.outputs.size(); ++output) {
      if (pins.outputs[output].valid == 0) continue;
      throw DesignFault(Check::Reset,
                        fmt::format("output {} is valid, and nothing has been sent", output));
    }
    dut_.clock();
    ++ticks_;
  }
}

void Player::load(const Episode& episode) {
  sources.load(episode);
  sinks.load(episode);
  pins.cycle = 0;
}

void Player::settle() {
  sinks.drive(cycle());
  if (sources.must_see_ready()) {
    sources.take_off_for_ready();
    dut_.settle(pins);
  }
  sources.drive(cycle());
  dut_.settle(pins);
  sources.advance(cycle());
}

void Player::clock() {
  dut_.clock();
  ++ticks_;
  ++*pins.cycle;
}

}  // namespace weft
