#pragma once

#include "weft/logic/link.h"
#include "weft/systemc/stream_block.h"

namespace weft {

/// The twin of rtl/link.sv, where the contract stands. `Data` is the type of its data pins.
/// It has 1 or more stages: for none, bind both ends to the same signals.
template <class Data>
class Link : public StreamBlock<logic::Link<std::uint64_t>, Data> {
 public:
  Link(const sc_core::sc_module_name& name, unsigned route_bits, unsigned stages)
      : Link::StreamBlock(name, logic::Link<std::uint64_t>{stages}, route_bits) {}
};

}  // namespace weft
