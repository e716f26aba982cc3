#pragma once

#include <map>
#include <vector>

#include "weft/tb/design/design_spec.h"
#include "weft/tb/design/pin_terms.h"

namespace weft {

/// The bits that have each role on one port. A role with no pin is left out.
using PortBits = std::map<Role, BitPlaces>;

struct SwitchBits {
  std::vector<PortBits> inputs;
  std::vector<PortBits> outputs;
};

/// Shares the design's pins among its ports. Where a field lies within the data, the data is the
/// bits that are left, on the outputs too. Throws InputError.
SwitchBits share_pins(const DesignSpec& design, const RtlModule& module);

}  // namespace weft
