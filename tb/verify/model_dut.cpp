#include "weft/tb/verify/model_dut.h"

#include "weft/fast/fast_engine.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

Netlist netlist_like(const PortMap& ports, std::optional<unsigned> depth_flits,
                     Arbitration arbitration) {
  if (ports.vcs > 1 || ports.inputs.has_credits() || ports.outputs.has_credits()) {
    throw InputError("Weft's model has valid/ready ports with no VCs; compare with other RTL");
  }
  const unsigned size = std::max({ports.inputs.size(), ports.outputs.size(), 2U});
  FabricSpec spec{size == 2 ? "omega" : "crossbar", size};
  spec.depth_flits = depth_flits;
  spec.arbitration = arbitration;
  return build_netlist(spec);
}

}  // namespace

ModelDut::ModelDut(const PortMap& ports, const Behaviour& behaviour,
                   std::optional<unsigned> depth_flits, Arbitration arbitration)
    : ports_(ports),
      behaviour_(behaviour),
      netlist_(netlist_like(ports, depth_flits, arbitration)),
      endpoints_(netlist_.endpoints(), 0),
      outputs_(ports.inputs.size()) {}

unsigned ModelDut::output_for(unsigned input) {
  const Flit& flit = pins_->inputs[input].flit;
  if (flit[Role::First] != 0)
    outputs_[input] = behaviour_.routes.of_input(input).at(flit[Role::Dest]);
  return outputs_[input];
}

void ModelDut::settle(SwitchPins& pins) {
  pins_ = &pins;
  if (pins.is_in_reset) return engine_.reset();
  if (!engine_) {
    engine_ = make_fast_engine(netlist_);
    flows_.assign(std::size_t{ports_.inputs.size()} * ports_.outputs.size(), {});
  }
  std::uint64_t dropping = 0;
  for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
    endpoints_.sources.valid.set(input, false);
    if (pins.inputs[input].valid == 0) continue;
    if (const unsigned output = output_for(input); output == behaviour_.routes.dropped()) {
      dropping |= std::uint64_t{1} << input;
    } else {
      endpoints_.sources.set_flit(input, header_for(netlist_, input, output), input,
                                  pins.inputs[input].flit.is_last());
    }
  }
  for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
    endpoints_.sinks.ready.set(output, pins.outputs[output].flow != 0);
  }
  engine_->settle(endpoints_);
  for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
    pins.inputs[input].flow = (endpoints_.sources.ready.words[0] | dropping) >> input & 1;
  }
  for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
    PortPins& port = pins.outputs[output];
    port.valid = endpoints_.sinks.valid[output] ? 1 : 0;
    if (port.valid != 0) port.flit = flow(endpoints_.sinks.tag[output], output).front();
  }
}

void ModelDut::clock() {
  if (!engine_) return;
  for_each_bit(endpoints_.sinks.transfers(0),
               [&](unsigned output) { flow(endpoints_.sinks.tag[output], output).pop_front(); });
  for_each_bit(endpoints_.sources.transfers(0), [&](unsigned input) {
    const unsigned output = output_for(input);
    Flit& flit = flow(input, output).emplace_back(pins_->inputs[input].flit);
    behaviour_.rewrite(flit, ports_, input, output, 0);
  });
  engine_->clock();
}

}  // namespace weft
