#pragma once

#include <systemc>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "weft/base/types.h"
#include "weft/logic/word.h"

namespace weft {

/// A clocked module with stream ports around a block of models/logic. Its pins are named as in the
/// RTL twin, and element p of each is that twin's slice p.
///
/// The logic moves only control bits. A flit's `data` and `user` wait in a RAM for its input, and
/// the flit's handle is their address.
template <class Logic, class Data>
class StreamBlock : public sc_core::sc_module {
 public:
  static constexpr unsigned ports = Logic::ports;
  template <class Value>
  using Inputs = sc_core::sc_vector<sc_core::sc_in<Value>>;
  template <class Value>
  using Outputs = sc_core::sc_vector<sc_core::sc_out<Value>>;

  sc_core::sc_in<bool> clk_i{"clk_i"};
  sc_core::sc_in<bool> rst_ni{"rst_ni"};

  Inputs<bool> valid_i{"valid_i", ports};
  Outputs<bool> ready_o{"ready_o", ports};
  Inputs<Data> data_i{"data_i", ports};
  Inputs<bool> last_i{"last_i", ports};
  Inputs<Route> route_i{"route_i", ports};
  Inputs<std::uint64_t> user_i{"user_i", ports};

  Outputs<bool> valid_o{"valid_o", ports};
  Inputs<bool> ready_i{"ready_i", ports};
  Outputs<Data> data_o{"data_o", ports};
  Outputs<bool> last_o{"last_o", ports};
  Outputs<Route> route_o{"route_o", ports};
  Outputs<std::uint64_t> user_o{"user_o", ports};

 protected:
  using Layout = logic::FlitLayout<std::uint64_t>;

  StreamBlock(const sc_core::sc_module_name& name, const Logic& logic, unsigned route_bits)
      : sc_module(name),
        logic_(logic),
        layout_(route_bits),
        slots_(logic.slot_count()),
        ram_(logic.slot_count()) {
#if SC_VERSION_MAJOR < 3
    SC_HAS_PROCESS(StreamBlock);
#endif
    SC_METHOD(tick);
    sensitive << clk_i.pos();
    dont_initialize();
  }

 private:
  struct Payload {
    Data data;
    std::uint64_t user;
  };

  void tick() {
    if (!rst_ni.read()) {
      reset();
      return;
    }
    typename Logic::Flits offered{};
    typename Logic::Flags stalled{};
    for (unsigned port = 0; port < ports; ++port) {
      if (valid_i[port].read() && !full_[port]) offered[port] = accept(port);
    }
    if (held_flits_ == 0) return;
    for (unsigned port = 0; port < ports; ++port) {
      if (!logic::is_flit(driven_[port])) continue;
      stalled[port] = !ready_i[port].read();
      if (!stalled[port]) --held_flits_;
    }
    logic_.next(slots_.data(), control_, offered, stalled);
    drive_outputs();
  }

  void reset() {
    std::fill(slots_.begin(), slots_.end(), 0);
    control_ = {};
    write_address_ = {};
    held_flits_ = 0;
    driven_ = {};
    full_ = {};
    for (unsigned port = 0; port < ports; ++port) {
      valid_o[port].write(false);
      ready_o[port].write(true);
    }
  }

  /// Stores the payload of the flit on an input, and returns its control bits.
  std::uint64_t accept(unsigned port) {
    const std::size_t depth = ram_.size() / ports;
    std::size_t& next = write_address_[port];
    const std::size_t address = port * depth + next;
    next = next + 1 == depth ? 0 : next + 1;
    ram_[address] = {data_i[port].read(), user_i[port].read()};
    ++held_flits_;
    return layout_.pack(route_i[port].read(), address, last_i[port].read());
  }

  /// Writing a signal costs more than the logic does, so only pins that may change are written.
  void drive_outputs() {
    const auto flits = logic_.outputs(slots_.data(), control_);
    const auto full = logic_.full(slots_.data());
    for (unsigned port = 0; port < ports; ++port) {
      if (full[port] != full_[port]) ready_o[port].write(!full[port]);
      if (flits[port] != driven_[port]) drive_flit(port, flits[port]);
    }
    driven_ = flits;
    full_ = full;
  }

  void drive_flit(unsigned port, std::uint64_t flit) {
    valid_o[port].write(logic::is_flit(flit));
    if (!logic::is_flit(flit)) return;
    const Payload& payload = ram_[layout_.handle(flit)];
    data_o[port].write(payload.data);
    user_o[port].write(payload.user);
    last_o[port].write(logic::is_last(flit));
    route_o[port].write(static_cast<Route>(layout_.route(flit)));
  }

  Logic logic_;
  Layout layout_;
  std::vector<std::uint64_t> slots_;
  typename Logic::Control control_{};
  std::vector<Payload> ram_;
  std::array<std::size_t, ports> write_address_{};
  std::size_t held_flits_ = 0;
  typename Logic::Flits driven_{};
  typename Logic::Flags full_{};
};

}  // namespace weft
