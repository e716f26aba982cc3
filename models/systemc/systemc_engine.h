#pragma once

#include <memory>

#include "weft/engine/engine.h"
#include "weft/engine/guests.h"
#include "weft/topology/netlist.h"

namespace weft {

/// The fabric as pin-level modules on the SystemC kernel, which the engine starts and steps.
/// SystemC elaborates once, so a second such engine in one process throws InputError.
std::unique_ptr<Engine> make_systemc_engine(const Netlist& netlist,
                                            std::unique_ptr<Guests> guests = nullptr);

}  // namespace weft
