#pragma once

#include <string>
#include <vector>

#include "weft/tb/design/design_spec.h"

namespace weft {

/// Gives pins to the roles that `design` leaves open, by their names. Returns what is ambiguous,
/// each in a few words. A name in `design` that is no pin throws InputError.
std::vector<std::string> guess_pins(DesignSpec& design, const RtlModule& module);

}  // namespace weft
