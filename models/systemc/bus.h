#pragma once

#include <vector>

#include "weft/logic/bus.h"
#include "weft/systemc/flit_module.h"

namespace weft {

/// The twin of rtl/bus.sv, where the contract stands.
template <class Data>
class Bus : public FlitModule<Data> {
 public:
  using FlitModule<Data>::ports;

  Outputs<bool> ready_o{"ready_o", ports};
  Inputs<bool> ready_i{"ready_i", ports};

  WEFT_HAS_PROCESS(Bus);
  Bus(const sc_core::sc_module_name& name, unsigned port_count, unsigned route_bits,
      unsigned depth_flits, bool is_time_division)
      : FlitModule<Data>(name, port_count),
        bus_(ports, depth_flits, is_time_division, route_bits),
        ram_(std::size_t{ports} * depth_flits),
        written_(ports) {
    SC_METHOD(tick);
    this->follow_clock();
  }

 private:
  void tick() {
    std::uint64_t valid = 0;
    std::uint64_t ready = 0;
    for (unsigned port = 0; port < ports; ++port) {
      valid |= std::uint64_t{this->valid_i[port].read()} << port;
      ready |= std::uint64_t{ready_i[port].read()} << port;
    }
    bus_.next(
        valid, [&](unsigned port) { return accept(port); }, ready);
    if (!this->rst_ni.read()) bus_.reset();

    const logic::Bus::Word flit = bus_.flit();
    for (unsigned port = 0; port < ports; ++port) {
      const bool is_addressed = flit != 0 && bus_.layout().route(flit) == port;
      ready_o[port].write((bus_.full() >> port & 1) == 0);
      this->valid_o[port].write(is_addressed);
      if (is_addressed) this->write_flit(port, ram_[bus_.layout().handle(flit)]);
    }
  }

  logic::Bus::Word accept(unsigned port) {
    const std::size_t depth = ram_.size() / ports;
    const std::size_t address = port * depth + written_[port]++ % depth;
    const auto& flit = ram_[address] = this->read_flit(port);
    return bus_.layout().pack(flit.route, address, flit.last);
  }

  logic::Bus bus_;
  std::vector<typename FlitModule<Data>::Flit> ram_;  // a flit's handle is its address
  std::vector<std::size_t> written_;                  // by input
};

}  // namespace weft
