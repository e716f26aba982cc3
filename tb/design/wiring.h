#pragma once

#include <cstdint>
#include <vector>

#include "weft/base/bits.h"
#include "weft/tb/design/pin_terms.h"

namespace weft {

/// Bits that are neighbours within one word, both among a module's pins and in a value.
struct BitRun {
  void drive(std::uint64_t* pins, std::uint64_t word) const {
    pins[pin_word] = (pins[pin_word] & ~(mask << pin_shift)) | (word >> value_shift & mask)
                                                                   << pin_shift;
  }
  std::uint64_t sample(const std::uint64_t* pins) const {
    return (pins[pin_word] >> pin_shift & mask) << value_shift;
  }

  std::uint64_t mask;
  std::uint32_t pin_word;
  std::uint16_t value_word;
  std::uint8_t pin_shift;
  std::uint8_t value_shift;
};

/// Moves bits between the words of a module's pins and those of a value.
class Wiring {
 public:
  /// These pins carry the value's bits from `first_bit` up.
  void add(const BitPlaces& pins, unsigned first_bit = 0);

  bool empty() const { return runs_.empty(); }
  const std::vector<BitRun>& runs() const { return runs_; }

  void drive(std::uint64_t* pins, const std::uint64_t* value) const {
    for (const BitRun& run : runs_) run.drive(pins, value[run.value_word]);
  }
  void drive(std::uint64_t* pins, std::uint64_t value) const {
    for (const BitRun& run : runs_) run.drive(pins, value);
  }

  /// Words of the value that have no pin are left as they are.
  void sample(const std::uint64_t* pins, std::uint64_t* value) const {
    for (const BitRun& run : runs_) {
      value[run.value_word] = run.sample(pins) | (run.value_shift == 0 ? 0 : value[run.value_word]);
    }
  }
  std::uint64_t sample(const std::uint64_t* pins) const {
    std::uint64_t value = 0;
    for (const BitRun& run : runs_) value |= run.sample(pins);
    return value;
  }

 private:
  std::vector<BitRun> runs_;
};

/// A signal with a bit for each VC. Its pins are that, or else one bit and the number of a VC.
class VcSignal {
 public:
  VcSignal() = default;
  VcSignal(const BitPlaces& bits, const BitPlaces& number);

  bool is_numbered() const { return !number_.empty(); }

  void drive(std::uint64_t* pins, std::uint64_t vcs) const {
    if (is_one_run_) return run_.drive(pins, vcs);
    bits_.drive(pins, is_numbered() ? std::uint64_t{vcs != 0} : vcs);
    number_.drive(pins, floor_log2(vcs));
  }
  std::uint64_t sample(const std::uint64_t* pins) const {
    return is_one_run_ ? run_.sample(pins) : bits_.sample(pins) << number_.sample(pins) % 64;
  }

 private:
  BitRun run_{};  // nearly always the whole of it, and then quicker
  bool is_one_run_ = false;
  Wiring bits_;
  Wiring number_;
};

}  // namespace weft
