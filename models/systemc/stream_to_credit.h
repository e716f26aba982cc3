#pragma once

#include "weft/logic/router.h"
#include "weft/systemc/flit_module.h"

namespace weft {

/// The twin of rtl/stream_to_credit.sv, where the contract stands.
template <class Data>
class StreamToCredit : public FlitModule<Data> {
 public:
  Outputs<bool> ready_o{"ready_o", 1};
  Outputs<unsigned> vc_o{"vc_o", 1};
  Inputs<unsigned> credit_i{"credit_i", 1};

  WEFT_HAS_PROCESS(StreamToCredit);
  StreamToCredit(const sc_core::sc_module_name& name, unsigned depth_flits)
      : FlitModule<Data>(name, 1), registers_(1, 1, depth_flits) {
    SC_METHOD(tick);
    this->follow_clock();
    SC_METHOD(pass_flit);
    this->follow_input(0);
    this->sensitive << ready_o[0];
  }

 private:
  static constexpr logic::Lane lane = 0;

  void tick() {
    const logic::RouterSteps steps = registers_.steps();
    if (this->valid_o[0].read()) steps.spend_credit(lane);
    if (credit_i[0].read() != 0) steps.add_credit(lane);
    if (!this->rst_ni.read()) registers_.reset();
    ready_o[0].write(steps.has_credit(lane));
  }

  void pass_flit() {
    this->valid_o[0].write(this->valid_i[0].read() && ready_o[0].read());
    this->write_flit(0, this->read_flit(0));
  }

  logic::RouterRegisters registers_;
};

}  // namespace weft
