#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/verilator/rtl_module.h"

namespace weft {

/// Where some bits are in the words that hold a module's pins, lowest first.
using BitPlaces = std::vector<std::uint32_t>;

/// All of a pin, with the elements of an unpacked array one after another.
BitPlaces bits_of(const RtlPin& pin);

/// A pin, and perhaps a slice.
struct PinTerm {
  struct Slice {
    unsigned high;
    unsigned low;
  };

  /// Cuts the pin into `shares`, and takes the slice of one. Throws InputError.
  BitPlaces share(unsigned index, unsigned shares) const;

  const RtlPin* pin;
  std::optional<Slice> slice;
};

/// Finds the pins that `terms` name among the module's inputs or its outputs. A "{}" stands for
/// any number, and gives those pins in order. Throws InputError.
std::vector<PinTerm> find_pins(const std::vector<std::string>& terms, const RtlModule& module,
                               bool are_inputs);

}  // namespace weft
