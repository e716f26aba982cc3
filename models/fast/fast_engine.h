#pragma once

#include <memory>

#include "weft/engine/engine.h"
#include "weft/fast/kernel.h"
#include "weft/topology/netlist.h"

namespace weft {

/// The fabric as flat arrays, with no simulation kernel.
/// It moves packets' tags, not their payloads.
std::unique_ptr<Engine> make_fast_engine(const Netlist& netlist);

/// The same for a fabric of 2x2 switches, on a given kernel, whose lanes must be wide enough. All
/// kernels give the same results.
std::unique_ptr<Engine> make_fast_engine(const Netlist& netlist, const fast::Kernel& kernel);

}  // namespace weft
