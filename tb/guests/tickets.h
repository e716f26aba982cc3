#pragma once

#include <algorithm>
#include <cstdint>

#include "weft/tb/guests/wire.h"

namespace weft {

/// What an adapter keeps of a flit that is inside its design.
struct Ticket {
  Parcel parcel;
  std::uint64_t dest = 0;
  unsigned output = 0;
  bool is_taken = false;
  bool is_delivered = false;
};

/// The tickets of one instance. Each has a code, which travels in the low bits of the data. Codes
/// are scattered over those bits, so that a fault in any of them shows.
class Tickets {
 public:
  using Number = Slots<Ticket>::Number;

  explicit Tickets(unsigned data_bits)
      : mask_(static_cast<Number>(low_bits(std::min(data_bits, 16U)))) {}

  std::uint64_t mask() const { return mask_; }
  /// That can be out at once.
  unsigned most() const { return mask_ - Slots<Ticket>::resting; }

  std::uint64_t code_of(Number number) const { return (number + 1) * scatter & mask_; }
  Number number_in(std::uint64_t data) const {
    return (static_cast<Number>(data) * gather - 1) & mask_;
  }

  /// A number past mask() means that there are none left.
  Number issue() {
    const Number number = slots_.take();
    slots_[number] = {};
    return number;
  }

  /// A flit may leave before it is taken, if its offer cannot be withdrawn.
  void retire_if_done(Number number) {
    if (slots_[number].is_taken && slots_[number].is_delivered) slots_.give_back(number);
  }

  Ticket& operator[](Number number) { return slots_[number]; }
  /// For a number from the design, which may be any.
  const Ticket& find(Number number) const {
    return number < slots_.size() ? slots_[number] : never_issued;
  }
  Number size() const { return static_cast<Number>(slots_.size()); }

 private:
  static constexpr Number scatter = 0x9e37;
  static constexpr Number gather = 0x7787;
  static_assert(scatter * gather % 0x10000 == 1);
  static constexpr Ticket never_issued{};

  Slots<Ticket> slots_;
  Number mask_;
};

}  // namespace weft
