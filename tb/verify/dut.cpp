#include "weft/tb/verify/dut.h"

namespace weft {

void PinDut::settle(SwitchPins& pins) {
  std::uint64_t* const pin_words = words();
  is_in_reset_ = pins.is_in_reset;
  ports_.drive_clock(pin_words, false);
  ports_.drive_reset(pin_words, is_in_reset_);
  for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
    const PortWiring& port = ports_.inputs.ports[input];
    port.valid.drive(pin_words, pins.inputs[input].valid);
    port.payload.drive(pin_words, pins.inputs[input].flit.words.data());
  }
  for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
    ports_.outputs.ports[output].flow.drive(pin_words, pins.outputs[output].flow);
  }
  evaluate();
  for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
    pins.inputs[input].flow = ports_.inputs.ports[input].flow.sample(pin_words);
  }
  for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
    const PortWiring& port = ports_.outputs.ports[output];
    PortPins& seen = pins.outputs[output];
    seen.valid = port.valid.sample(pin_words);
    if (seen.valid != 0) port.payload.sample(pin_words, seen.flit.words.data());
  }
}

void PinDut::clock() {
  ports_.drive_clock(words(), true);
  evaluate();
}

void RtlDut::power_on(const PowerOn& start) {
  instance_.reset();
  instance_ = design_.instantiate(name_, start);
  ports().prepare(words(), position_);
  ticks_ = 0;
  evaluate(/*may_stop=*/true);
}

void RtlDut::clock() {
  PinDut::clock();
  ++ticks_;
}

void RtlDut::evaluate(bool may_stop) {
  design_.rtl().api->set_time(ticks_);
  if (const bridge::Stop* stop = instance_->eval().stop) design_.judge(*stop, *instance_, may_stop);
}

}  // namespace weft
