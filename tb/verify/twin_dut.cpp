#include "weft/tb/verify/twin_dut.h"

#include <fmt/format.h>

namespace weft {

void TwinDut::power_on(const PowerOn& start) {
  twin_.power_on({});
  design_.power_on(start);
}

void TwinDut::settle(SwitchPins& pins) {
  pins_ = &pins;
  twin_pins_ = pins;
  design_.settle(pins);
  twin_.settle(twin_pins_);
}

void TwinDut::clock() {
  for (unsigned input = 0; pins_->cycle && input < ports_.inputs.size(); ++input) {
    const PortPins& own = pins_->inputs[input];
    const std::uint64_t twins = twin_pins_.inputs[input].flow;
    const bool counts_always = kind_ == Twin::Reference || ports_.inputs.has_credits();
    if (((own.flow ^ twins) & (counts_always ? ~std::uint64_t{0} : own.valid)) == 0) continue;
    report(fmt::format("{} of input {}", ports_.inputs.has_credits() ? "credit" : "ready", input),
           binary(own.flow, ports_.vcs), binary(twins, ports_.vcs));
  }
  for (unsigned output = 0; pins_->cycle && output < ports_.outputs.size(); ++output) {
    compare_output(output);
  }
  design_.clock();
  twin_.clock();
}

void TwinDut::compare_output(unsigned output) const {
  const PortPins& own = pins_->outputs[output];
  const PortPins& twins = twin_pins_.outputs[output];
  const auto signal = [&](Role role) {
    return fmt::format("{} of output {}", name_of(role), output);
  };
  if (own.valid != twins.valid) {
    report(signal(Role::Valid), binary(own.valid, ports_.vcs), binary(twins.valid, ports_.vcs));
  }
  if (own.valid == 0 || own.flit.words == twins.flit.words) return;
  const auto require_same = [&](Role field, bool is_same) {
    if (!is_same) report(signal(field), hex_of(own.flit, field), hex_of(twins.flit, field));
  };
  require_same(Role::Data, matcher_.has_same_data(own.flit, twins.flit));
  require_same(Role::Last, !ports_.has_packets() || own.flit.is_last() == twins.flit.is_last());
  for (const auto& [field, rule] : behaviour_.rewrites) {
    require_same(field, own.flit[field] == twins.flit[field]);
  }
}

void TwinDut::report(const std::string& signal, const std::string& own,
                     const std::string& twins) const {
  if (kind_ == Twin::Reference) {
    throw DesignFault(
        Check::Equivalence,
        fmt::format("{} is {} in the design and {} in the reference", signal, own, twins));
  }
  throw DesignFault(Check::Uninitialised,
                    fmt::format("{} is {}, and is {} if they start at 0", signal, own, twins));
}

}  // namespace weft
