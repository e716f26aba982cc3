#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "weft/base/bit_vector.h"
#include "weft/engine/engine.h"
#include "weft/fast/wiring.h"

namespace weft::fast {

/// Lets the parts of a fabric sleep while no flit moves in them or beside them, be they empty or
/// blocked. Following them costs more than it saves in a busy fabric, so there it only looks now
/// and then.
class SleepSchedule {
 public:
  /// The wiring must outlive it.
  explicit SleepSchedule(const Wiring& wiring)
      : wiring_(wiring),
        awake_(wiring.parts.size()),
        awake_next_(wiring.parts.size()),
        last_pins_(wiring.endpoint_words),
        busy_cycles_left_(wiring.parts.size() < fewest_parts ? never : 0) {
    wake_all();
  }

  /// If so, all is to be settled and clocked in this cycle, and then pass_busy_cycle() called.
  bool is_busy() const { return busy_cycles_left_ != 0; }

  /// Once the cycle has settled, all whose wires differ from the last cycle's are among these.
  const BitVector& awake() const { return awake_; }

  void pass_busy_cycle() {
    if (--busy_cycles_left_ == 0) wake_all();
  }

  /// Calls `settle(part)` for each word of endpoints that may see or show something new.
  template <class Settle>
  void settle_awake(const EndpointPins& pins, Settle settle) {
    for (std::uint32_t word = 0; word < last_pins_.size(); ++word) {
      const LastPins now{pins.sources.valid.words[word], pins.sinks.ready.words[word]};
      const LastPins last = std::exchange(last_pins_[word], now);
      // An offer changes only once it is taken, and `ready` is still that of the last cycle.
      const bool is_new = ((now.offered ^ last.offered) | (now.accepting ^ last.accepting) |
                           (last.offered & pins.sources.ready.words[word])) != 0;
      if (is_new) {
        wake_around(word, awake_);
        awake_next_.set(word, true);  // for the other copy of the wires
      }
      if (awake_[word]) settle(wiring_.parts[word]);
    }
  }

  /// Calls `clock(part)`, which returns whether a flit moved, for each group that is awake.
  template <class Clock>
  void clock_awake(Clock clock) {
    std::size_t moving = 0;
    awake_.take_each([&](std::uint32_t part) {
      if (part < wiring_.endpoint_words || !clock(wiring_.parts[part])) return;
      wake_around(part, awake_next_);
      ++moving;
    });
    std::swap(awake_, awake_next_);
    const bool is_crowded = moving * parts_for_each_moving > wiring_.parts.size();
    busy_spell_cycles_ = std::clamp<Cycle>(
        is_crowded ? 2 * busy_spell_cycles_ : busy_spell_cycles_ - 1, 4, longest_busy_spell_cycles);
    if (is_crowded) busy_cycles_left_ = busy_spell_cycles_;
  }

 private:
  static constexpr std::size_t fewest_parts = 64;
  static constexpr std::size_t parts_for_each_moving = 12;  // where following was found to pay
  static constexpr Cycle longest_busy_spell_cycles = 1024;

  struct LastPins {
    std::uint64_t offered;
    std::uint64_t accepting;
  };

  /// Flits go one way and "full" the other, so a part's readers are those that it reads.
  void wake_around(std::uint32_t part, BitVector& awake) const {
    awake.set(part, true);
    const Wiring::Part& own = wiring_.parts[part];
    for (const Tap* tap = own.taps; tap != own.taps_end; ++tap) {
      awake.set(wiring_.writer_of(tap->first), true);
      awake.set(wiring_.writer_of(tap->second), true);
    }
  }

  void wake_all() {
    for (std::uint32_t part = 0; part < wiring_.parts.size(); ++part) {
      awake_.set(part, true);
      awake_next_.set(part, part < wiring_.endpoint_words);
    }
  }

  const Wiring& wiring_;
  BitVector awake_;
  BitVector awake_next_;
  std::vector<LastPins> last_pins_;  // by word
  Cycle busy_cycles_left_;
  Cycle busy_spell_cycles_ = 4;
};

}  // namespace weft::fast
