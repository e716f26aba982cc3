#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "weft/tb/design/flit.h"

namespace weft {

/// What the name of a pin suggests.
struct PinName {
  explicit PinName(std::string_view name);

  std::optional<Role> role;
  bool is_role_weak = false;  ///< as for "addr", which may well be something else
  /// The words that the pins of one port have in common: "s 0 axis" for s0_axis_tvalid.
  std::string stem;
  bool is_clock = false;
  bool is_reset = false;
  bool is_active_low = false;
  bool is_enable = false;  ///< of the design, and not of a test mode
};

/// Compares runs of digits as numbers, so that s2 comes before s10.
bool is_naturally_before(std::string_view a, std::string_view b);

}  // namespace weft
