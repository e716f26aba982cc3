#pragma once

#include <memory>

#include "weft/engine/guests.h"
#include "weft/tb/guests/guest_design.h"

namespace weft {

/// An instance of the design on each guest block. Both arguments must outlive the result.
/// A design that does not fit throws InputError.
std::unique_ptr<Guests> make_guests(const Netlist& netlist, const GuestDesign& guest);

}  // namespace weft
