#include "weft/tb/verify/systemc_dut.h"

#include <fmt/format.h>

namespace weft {

BitPlaces SystemcDut::find(const std::string& pin, bool is_input, unsigned index, unsigned shares,
                           unsigned port_bits) const {
  const std::vector<PinTerm> terms = find_pins({pin}, design_.rtl().module, is_input);
  if (shares % terms.size() != 0) {
    throw InputError(fmt::format("{} is {}, for {}", pin, counted(terms.size(), "pin"),
                                 counted(shares, "port")));
  }
  const auto each = static_cast<unsigned>(shares / terms.size());
  BitPlaces bits = terms[index / each].share(index % each, each);
  if (bits.size() > port_bits) {
    throw InputError(fmt::format("{} has {} for a port of {}; use a wider type", pin,
                                 counted(bits.size(), "bit"), port_bits));
  }
  return bits;
}

// SystemC elaborates once, so the model is never made anew, and only its reset clears it.
void SystemcDut::power_on(const PowerOn& /*start*/) {
  ports().prepare(words(), design_.spec().position);
  ports().drive_clock(words(), false);
  evaluate();
}

void SystemcDut::evaluate() {
  for (const auto& drive : drivers_) drive();
  sc_core::sc_start(5, sc_core::SC_NS);
  for (const auto& sample : samplers_) sample();
}

}  // namespace weft
