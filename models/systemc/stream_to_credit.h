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
  void tick() {
    logic::Lane& lane = *registers_.lanes_of(0);
    if (this->valid_o[0].read()) --lane.credits;
    if (credit_i[0].read() != 0) ++lane.credits;
    if (!this->rst_ni.read()) registers_.reset();
    ready_o[0].write(lane.credits != 0);
  }

  void pass_flit() {
    this->valid_o[0].write(this->valid_i[0].read() && ready_o[0].read());
    this->write_flit(0, this->read_flit(0));
  }

  logic::RouterRegisters registers_;
};

}  // namespace weft
