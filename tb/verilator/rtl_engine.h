#pragma once

#include <memory>

#include "weft/engine/engine.h"
#include "weft/tb/verilator/block_builder.h"
#include "weft/topology/netlist.h"

namespace weft {

/// The fabric as one Verilated model for each block. Each block type is built once, or comes from
/// the cache. Registers without a reset start at seeded random values.
std::unique_ptr<Engine> make_rtl_engine(const Netlist& netlist, const RtlOptions& options = {});

}  // namespace weft
