#pragma once

#include <algorithm>
#include <functional>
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
        vcs_(vcs),
        vc_plan_(vc_plan),
        table_(table),
        registers_(2 * ports, vcs, depth_flits),
        steps_(registers_.steps()),
        ram_(registers_.slot_count() / 2) {
    for (unsigned port = 0; port < ports; ++port) registers_.set_input_port(port, port);
    granted_.reserve(ports * vcs);
    SC_METHOD(tick);
    this->follow_clock();
  }

 private:
  // Channel p of the registers is input p, and channel ports + p is output p.
  unsigned output_of(logic::Lane lane) const {
    return steps_.channel_of(steps_.target(lane)) - ports;
  }

  void tick() {
    withdraw_outputs();
    if (!this->rst_ni.read()) {
      registers_.reset();
      granted_.clear();
      held_flits_ = 0;
      return;
    }
    for (const logic::Lane lane : granted_) steps_.commit(lane);
    held_flits_ -= granted_.size();
    granted_.clear();
    for (unsigned port = 0; port < ports; ++port) sample(port);
    if (held_flits_ == 0) return;
    allocate();
    drive_outputs();
  }

  void sample(unsigned port) {
    for_each_bit(credit_i[port].read(),
                 [&](unsigned vc) { steps_.add_credit(steps_.lane_of(ports + port, vc)); });
    if (!this->valid_i[port].read()) return;
    const logic::Lane lane = steps_.lane_of(port, vc_i[port].read());
    const auto address = static_cast<std::uint32_t>(steps_.next_slot(lane));
    const auto& flit = ram_[address] = this->read_flit(port);
    steps_.push(lane, logic::RouterFlit::of(flit.route, address, flit.last));
    ++held_flits_;
  }

  /// Decides what the coming cycle sends.
  void allocate() {
    for (unsigned port = 0; port < ports; ++port) {
      for (unsigned vc = 0; vc < vcs_; ++vc) {
        const logic::Lane lane = steps_.lane_of(port, vc);
        if (steps_.is_empty(lane)) continue;
        steps_.route(lane, table_, vc_plan_, [&](unsigned output) { return ports + output; });
        if (steps_.request(lane)) granted_.push_back(lane);
      }
    }
    keep_granted_if([&](logic::Lane lane) { return steps_.bid(lane); });
    keep_granted_if([&](logic::Lane lane) { return steps_.grant(lane); });
  }

  template <class Step>
  void keep_granted_if(Step step) {
    granted_.erase(std::remove_if(granted_.begin(), granted_.end(), std::not_fn(step)),
                   granted_.end());
  }

  // A signal takes the last value written in a cycle, so a pin that stays high does not glitch.
  void withdraw_outputs() {
    for (const logic::Lane lane : granted_) {
      this->valid_o[output_of(lane)].write(false);
      credit_o[steps_.channel_of(lane)].write(0);
    }
  }

  void drive_outputs() {
    for (const logic::Lane lane : granted_) {
      const unsigned output = output_of(lane);
      this->valid_o[output].write(true);
      vc_o[output].write(steps_.vc_of(steps_.target(lane)));
      this->write_flit(output, ram_[steps_.front(lane).handle()]);
      credit_o[steps_.channel_of(lane)].write(1U << steps_.vc_of(lane));
    }
  }

  unsigned vcs_;
  const logic::VcPlan& vc_plan_;
  logic::RouteTable table_;
  logic::RouterRegisters registers_;
  logic::RouterSteps steps_;
  std::vector<typename FlitModule<Data>::Flit> ram_;  // a flit's handle is its address
  std::vector<logic::Lane> granted_;
  std::size_t held_flits_ = 0;
};

}  // namespace weft
