#pragma once

#include <vector>

#include "weft/logic/router.h"
#include "weft/systemc/flit_module.h"

namespace weft {

/// The twin of rtl/credit_to_stream.sv, where the contract stands.
template <class Data>
class CreditToStream : public FlitModule<Data> {
 public:
  Inputs<unsigned> vc_i{"vc_i", 1};
  Outputs<unsigned> credit_o{"credit_o", 1};
  Inputs<bool> ready_i{"ready_i", 1};

  WEFT_HAS_PROCESS(CreditToStream);
  CreditToStream(const sc_core::sc_module_name& name, unsigned depth_flits)
      : FlitModule<Data>(name, 1), registers_(1, 1, depth_flits), ram_(registers_.slot_count()) {
    SC_METHOD(tick);
    this->follow_clock();
    SC_METHOD(offer);
    this->follow_input(0);
    this->sensitive << ready_i[0] << oldest_;
  }

 private:
  static constexpr int none = -1;

  void tick() {
    logic::Lane& lane = *registers_.lanes_of(0);
    if (this->valid_i[0].read()) {
      const std::uint32_t address = registers_.next_slot(lane);
      ram_[address] = this->read_flit(0);
      lane.push(logic::RouterFlit::of(0, address, false));
    }
    if (credit_o[0].read() != 0) lane.pop();
    if (!this->rst_ni.read()) registers_.reset();
    oldest_.write(lane.is_empty() ? none : static_cast<int>(lane.front().handle()));
  }

  void offer() {
    const bool has_kept = oldest_.read() != none;
    const bool is_valid = has_kept || this->valid_i[0].read();
    this->valid_o[0].write(is_valid);
    this->write_flit(0, has_kept ? ram_[oldest_.read()] : this->read_flit(0));
    credit_o[0].write(is_valid && ready_i[0].read() ? 1 : 0);
  }

  logic::RouterRegisters registers_;
  std::vector<typename FlitModule<Data>::Flit> ram_;
  sc_core::sc_signal<int> oldest_{"oldest", none};  // the address of the oldest flit kept
};

}  // namespace weft
