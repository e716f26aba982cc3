#pragma once

#include <algorithm>
#include <vector>

#include "weft/systemc/flit_module.h"

namespace weft {

/// The twin of rtl/credit_link.sv, where the contract stands.
template <class Data>
class CreditLink : public FlitModule<Data> {
 public:
  Inputs<unsigned> vc_i{"vc_i", 1};
  Outputs<unsigned> credit_o{"credit_o", 1};
  Outputs<unsigned> vc_o{"vc_o", 1};
  Inputs<unsigned> credit_i{"credit_i", 1};

  WEFT_HAS_PROCESS(CreditLink);
  CreditLink(const sc_core::sc_module_name& name, unsigned stages)
      : FlitModule<Data>(name, 1), ring_(stages) {
    SC_METHOD(tick);
    this->follow_clock();
  }

 private:
  struct Stage {
    bool valid;
    unsigned vc;
    unsigned credit;
    typename FlitModule<Data>::Flit flit;
  };

  void tick() {
    ring_[oldest_] = {this->valid_i[0].read(), vc_i[0].read(), credit_i[0].read(),
                      this->read_flit(0)};
    if (!this->rst_ni.read()) std::fill(ring_.begin(), ring_.end(), Stage{});
    oldest_ = (oldest_ + 1) % ring_.size();

    const Stage& leaving = ring_[oldest_];
    this->valid_o[0].write(leaving.valid);
    credit_o[0].write(leaving.credit);
    if (!leaving.valid) return;
    vc_o[0].write(leaving.vc);
    this->write_flit(0, leaving.flit);
  }

  std::vector<Stage> ring_;
  std::size_t oldest_ = 0;
};

}  // namespace weft
