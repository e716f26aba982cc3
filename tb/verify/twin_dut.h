#pragma once

#include <string>

#include "weft/tb/verify/beat_matcher.h"
#include "weft/tb/verify/dut.h"

namespace weft {

/// Two switches as one. Both get the same inputs, and the first difference before a clock edge
/// throws DesignFault. A flit's fields are compared only while it is valid.
class TwinDut final : public Dut {
 public:
  enum class Twin : bool {
    Reference,  ///< another design, or a model
    FromZeros,  ///< the same, whose registers start at 0; its ready counts only with valid
  };

  TwinDut(const PortMap& ports, const Behaviour& behaviour, Dut& design, Dut& twin, Twin kind)
      : ports_(ports),
        behaviour_(behaviour),
        matcher_(ports, behaviour),
        design_(design),
        twin_(twin),
        kind_(kind),
        twin_pins_(ports) {}

  void power_on(const PowerOn& start) override;
  void settle(SwitchPins& pins) override;
  void clock() override;

  const SwitchPins& twin_pins() const { return twin_pins_; }

 private:
  void compare_output(unsigned output) const;
  [[noreturn]] void report(const std::string& signal, const std::string& own,
                           const std::string& twins) const;

  const PortMap& ports_;
  const Behaviour& behaviour_;
  BeatMatcher matcher_;
  Dut& design_;
  Dut& twin_;
  Twin kind_;
  const SwitchPins* pins_ = nullptr;
  SwitchPins twin_pins_;
};

}  // namespace weft
