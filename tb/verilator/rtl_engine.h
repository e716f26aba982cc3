#pragma once

#include <memory>

#include "weft/engine/engine.h"
#include "weft/engine/guests.h"
#include "weft/tb/verilator/block_builder.h"
#include "weft/topology/netlist.h"

namespace weft {

/// The fabric as one Verilated model for each block. Each block type is built once, or comes from
/// the cache. Registers without a reset start at seeded random values. A netlist with guest blocks
/// needs `guests`.
std::unique_ptr<Engine> make_rtl_engine(const Netlist& netlist, const RtlOptions& options = {},
                                        std::unique_ptr<Guests> guests = nullptr);

}  // namespace weft
