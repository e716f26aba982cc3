#pragma once

#include <systemc>

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "weft/base/types.h"
#include "weft/logic/word.h"
#include "weft/systemc/flit_module.h"

namespace weft {

/// A clocked module with stream ports around a word-wide block of models/logic.
///
/// The logic moves only control bits. A flit's `data` and `user` wait in a RAM for its input, and
/// the flit's handle is their address.
template <class Logic, class Data>
class StreamBlock : public FlitModule<Data> {
 public:
  static constexpr unsigned ports = Logic::ports;

  Outputs<bool> ready_o{"ready_o", ports};
  Inputs<bool> ready_i{"ready_i", ports};

 protected:
  using Layout = logic::FlitLayout<std::uint64_t>;

  WEFT_HAS_PROCESS(StreamBlock);
  StreamBlock(const sc_core::sc_module_name& name, const Logic& logic, unsigned route_bits)
      : FlitModule<Data>(name, ports),
        logic_(logic),
        layout_(route_bits),
        slots_(logic.slot_count()),
        ram_(logic.slot_count()) {
    SC_METHOD(tick);
    this->follow_clock();
  }

 private:
  // An empty block with no offer does nothing at a clock edge, so after a while it stops listening.
  static constexpr unsigned cycles_before_sleep = 16;

  struct Payload {
    Data data;
    std::uint64_t user;
  };

  /// The channels behind one port's pins. Reaching them through sc_vector and sc_port each time
  /// costs more than the logic does.
  struct Bound {
    template <class Value>
    using In = const sc_core::sc_signal_in_if<Value>*;
    template <class Value>
    using Out = sc_core::sc_signal_inout_if<Value>*;

    In<bool> valid_i, ready_i, last_i;
    In<Data> data_i;
    In<Route> route_i;
    In<std::uint64_t> user_i;
    Out<bool> valid_o, ready_o, last_o;
    Out<Data> data_o;
    Out<Route> route_o;
    Out<std::uint64_t> user_o;
  };

  void end_of_elaboration() override {
    reset_n_ = this->rst_ni[0];
    wakers_ |= this->rst_ni->negedge_event();
    for (unsigned p = 0; p < ports; ++p) {
      wakers_ |= this->valid_i[p]->posedge_event();
      bound_[p] = {this->valid_i[p][0], ready_i[p][0],       this->last_i[p][0],
                   this->data_i[p][0],  this->route_i[p][0], this->user_i[p][0],
                   this->valid_o[p][0], ready_o[p][0],       this->last_o[p][0],
                   this->data_o[p][0],  this->route_o[p][0], this->user_o[p][0]};
    }
  }

  [[gnu::flatten]] void tick() {
    if (idle_cycles_ == cycles_before_sleep) {
      idle_cycles_ = 0;
      if (!this->clk_i.posedge())
        return;  // woken between edges, so the next edge is the one to act on
    }
    if (!reset_n_->read()) {
      reset();
      return;
    }
    typename Logic::Flits offered{};
    for (unsigned port = 0; port < ports; ++port) {
      if (bound_[port].valid_i->read() && !full_[port]) offered[port] = accept(port);
    }
    if (held_flits_ == 0) {
      if (++idle_cycles_ == cycles_before_sleep) this->next_trigger(wakers_);
      return;
    }
    idle_cycles_ = 0;
    typename Logic::Flags stalled{};
    for (unsigned port = 0; port < ports; ++port) {
      stalled[port] = logic::flag_of(!bound_[port].ready_i->read());
      held_flits_ -= unsigned{any(logic::is_flit(driven_[port]) && !stalled[port])};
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
      bound_[port].valid_o->write(false);
      bound_[port].ready_o->write(true);
    }
  }

  /// Stores the payload of the flit on an input, and returns its control bits.
  std::uint64_t accept(unsigned port) {
    const std::size_t depth = ram_.size() / ports;
    std::size_t& next = write_address_[port];
    const std::size_t address = port * depth + next;
    next = next + 1 == depth ? 0 : next + 1;
    ram_[address] = {bound_[port].data_i->read(), bound_[port].user_i->read()};
    ++held_flits_;
    return layout_.pack(bound_[port].route_i->read(), address, bound_[port].last_i->read());
  }

  /// Writing a signal costs more than the logic does, so only pins that may change are written.
  void drive_outputs() {
    const auto flits = logic_.outputs(slots_.data(), control_);
    const auto full = logic_.full(slots_.data());
    for (unsigned port = 0; port < ports; ++port) {
      if (any(full[port]) != full_[port])
        bound_[port].ready_o->write(!(full_[port] = any(full[port])));
      if (flits[port] != driven_[port]) drive_flit(port, flits[port]);
    }
    driven_ = flits;
  }

  void drive_flit(unsigned port, std::uint64_t flit) {
    if (!layout_.valid(flit & driven_[port])) bound_[port].valid_o->write(layout_.valid(flit));
    if (!layout_.valid(flit)) return;
    const Payload& payload = ram_[layout_.handle(flit)];
    bound_[port].data_o->write(payload.data);
    bound_[port].user_o->write(payload.user);
    bound_[port].last_o->write(layout_.last(flit));
    bound_[port].route_o->write(static_cast<Route>(layout_.route(flit)));
  }

  const sc_core::sc_signal_in_if<bool>* reset_n_ = nullptr;
  std::array<Bound, ports> bound_{};
  unsigned idle_cycles_ = 0;
  Logic logic_;
  Layout layout_;
  std::vector<std::uint64_t> slots_;
  typename Logic::Control control_{};
  std::vector<Payload> ram_;
  std::array<std::size_t, ports> write_address_{};
  std::size_t held_flits_ = 0;
  typename Logic::Flits driven_{};
  std::array<bool, ports> full_{};
  sc_core::sc_event_or_list wakers_;
};

}  // namespace weft
