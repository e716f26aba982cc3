#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "weft/engine/engine.h"
#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verify/dut.h"

namespace weft {

/// Weft's own switch, with the ports, routes and side-bands of a user's: its 2x2 switch if that
/// fits, and otherwise its router as a crossbar.
class ModelDut final : public Dut {
 public:
  /// Throws InputError if the user's switch has VCs or credits.
  ModelDut(const PortMap& ports, const Behaviour& behaviour, std::optional<unsigned> depth_flits,
           Arbitration arbitration);

  void power_on(const PowerOn& /*start*/) override { engine_.reset(); }
  void settle(SwitchPins& pins) override;
  void clock() override;

 private:
  unsigned output_for(unsigned input);
  std::deque<Flit>& flow(unsigned input, unsigned output) {
    return flows_[input * ports_.outputs.size() + output];
  }

  const PortMap& ports_;
  const Behaviour& behaviour_;
  Netlist netlist_;
  std::unique_ptr<Engine> engine_;
  EndpointPins endpoints_;
  std::vector<unsigned> outputs_;  // by input: that of its latest packet
  // The engine carries only a tag, which is the input. The rest of each flit waits here.
  std::vector<std::deque<Flit>> flows_;
  const SwitchPins* pins_ = nullptr;
};

}  // namespace weft
