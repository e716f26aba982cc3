#pragma once

#include "weft/logic/switch2x2.h"
#include "weft/systemc/stream_block.h"
#include "weft/topology/fabric_spec.h"

namespace weft {

/// The twin of rtl/switch2x2.sv, where the contract stands. `Data` is the type of its data pins.
template <class Data>
class Switch2x2 : public StreamBlock<logic::Switch2x2<std::uint64_t>, Data> {
 public:
  Switch2x2(const sc_core::sc_module_name& name, unsigned route_bits, unsigned depth_flits,
            Arbitration arbitration)
      : Switch2x2::StreamBlock(name,
                               {depth_flits, logic::flag_of(arbitration == Arbitration::RoundRobin),
                                logic::FlitLayout<std::uint64_t>{route_bits}.route_mask},
                               route_bits) {}
};

}  // namespace weft
