#pragma once

#include <algorithm>
#include <vector>

#include "weft/base/bits.h"
#include "weft/logic/router.h"
#include "weft/systemc/flit_module.h"

namespace weft {

/// The twin of rtl/router.sv, where the contract stands. What that has on its routing pins is a
/// constructor argument here, and must outlive the module.
template <class Data>
class Router : public FlitModule<Data> {
 public:
  using FlitModule<Data>::ports;

  Inputs<unsigned> vc_i{"vc_i", ports};
  Outputs<unsigned> credit_o{"credit_o", ports};
  Outputs<unsigned> vc_o{"vc_o", ports};
  Inputs<unsigned> credit_i{"credit_i", ports};

  WEFT_HAS_PROCESS(Router);
  Router(const sc_core::sc_module_name& name, unsigned port_count, unsigned vcs,
         unsigned depth_flits, const logic::VcPlan& vc_plan, const logic::RouteTable& table)
      : FlitModule<Data>(name, port_count),
        vc_plan_(vc_plan),
        table_(table),
        registers_(2 * ports, vcs, depth_flits),
        ram_(registers_.slot_count() / 2) {
    for (unsigned port = 0; port < ports; ++port) {
      registers_.channel(port).input_port = static_cast<std::uint16_t>(port);
      outputs_.push_back(registers_.output(ports + port));
    }
    granted_.reserve(ports * vcs);
    SC_METHOD(tick);
    this->follow_clock();
  }

 private:
  // Channel p of the registers is input p, and channel ports + p is output p.
  unsigned output_of(const logic::Lane* lane) const { return lane->output->id - ports; }

  void tick() {
    withdraw_outputs();
    if (!this->rst_ni.read()) {
      registers_.reset();
      granted_.clear();
      held_flits_ = 0;
      return;
    }
    for (logic::Lane* lane : granted_) {
      if (lane->send().last()) lane->finish_packet();
    }
    held_flits_ -= granted_.size();
    granted_.clear();
    for (unsigned port = 0; port < ports; ++port) sample(port);
    if (held_flits_ == 0) return;
    allocate();
    drive_outputs();
  }

  void sample(unsigned port) {
    for_each_bit(credit_i[port].read(),
                 [&](unsigned vc) { ++registers_.lanes_of(ports + port)[vc].credits; });
    if (!this->valid_i[port].read()) return;
    logic::Lane& lane = registers_.lanes_of(port)[vc_i[port].read()];
    const std::uint32_t address = registers_.next_slot(lane);
    const auto& flit = ram_[address] = this->read_flit(port);
    lane.push(logic::RouterFlit::of(flit.route, address, flit.last));
    ++held_flits_;
  }

  /// Decides what the coming cycle sends.
  void allocate() {
    for (logic::Lane* lane = registers_.lanes_of(0); lane != registers_.lanes_of(ports); ++lane) {
      if (lane->is_empty()) continue;
      if (lane->target == nullptr) lane->route(table_, vc_plan_, outputs_.data());
      if (!lane->could_send()) continue;
      lane->request();
      granted_.push_back(lane);
    }
    for (const auto step : {&logic::Lane::bid, &logic::Lane::grant}) {
      const auto loses = [&](const logic::Lane* lane) { return !(lane->*step)(); };
      granted_.erase(std::remove_if(granted_.begin(), granted_.end(), loses), granted_.end());
    }
  }

  // A signal takes the last value written in a cycle, so a pin that stays high does not glitch.
  void withdraw_outputs() {
    for (const logic::Lane* lane : granted_) {
      this->valid_o[output_of(lane)].write(false);
      credit_o[lane->channel->id].write(0);
    }
  }

  void drive_outputs() {
    for (const logic::Lane* lane : granted_) {
      const unsigned output = output_of(lane);
      this->valid_o[output].write(true);
      vc_o[output].write(lane->target->vc);
      this->write_flit(output, ram_[lane->front().handle()]);
      credit_o[lane->channel->id].write(1U << lane->vc);
    }
  }

  const logic::VcPlan& vc_plan_;
  logic::RouteTable table_;
  logic::RouterRegisters registers_;
  std::vector<typename FlitModule<Data>::Flit> ram_;  // a flit's handle is its address
  std::vector<logic::Output> outputs_;
  std::vector<logic::Lane*> granted_;
  std::size_t held_flits_ = 0;
};

}  // namespace weft
