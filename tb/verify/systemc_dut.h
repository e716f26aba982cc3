#pragma once

#include <functional>
#include <memory>
#include <string>
#include <systemc>
#include <type_traits>
#include <vector>

#include "weft/tb/verify/dut.h"

namespace weft {

/// A user's SystemC model of their RTL, as a reference for verify(). Each port of the model is
/// bound to the RTL's pin of some name, the clock and the reset included, and then sees what that
/// pin does. Bind them all before the simulation starts. Mistakes throw InputError.
///
/// A port may be of bool, an integer type, sc_uint, sc_biguint or sc_bv. An sc_vector of ports
/// shares its pin evenly, the lowest bits first, or takes the pins that a name such as
/// "in{}_data" gives.
class SystemcDut final : public PinDut {
 public:
  explicit SystemcDut(const Design& design)
      : PinDut(design.ports()), design_(design), words_(design.rtl().module.pin_words) {}

  template <class Port>
  void bind(const std::string& pin, Port& port) {
    bind_share(pin, port, 0, 1);
  }
  template <class Port>
  void bind(const std::string& pin, sc_core::sc_vector<Port>& vector) {
    const auto shares = static_cast<unsigned>(vector.size());
    for (unsigned index = 0; index < shares; ++index) bind_share(pin, vector[index], index, shares);
  }

  void power_on(const PowerOn& start) override;

 private:
  using Words = std::vector<std::uint64_t>;

  template <class Value>
  void bind_share(const std::string& pin, sc_core::sc_in<Value>& port, unsigned index,
                  unsigned shares) {
    const BitPlaces bits = find(pin, /*is_input=*/true, index, shares, width_of<Value>());
    drivers_.emplace_back([this, bits, &signal = signal_for(port)] {
      Value value{};
      for (unsigned bit = 0; bit < bits.size(); ++bit) {
        const bool is_set = read_field(words_.data(), bits[bit], 1) != 0;
        if constexpr (std::is_integral_v<Value>) {
          value = static_cast<Value>(value | std::uint64_t{is_set} << bit);
        } else {
          value[static_cast<int>(bit)] = is_set;
        }
      }
      signal.write(value);
    });
  }

  template <class Value>
  void bind_share(const std::string& pin, sc_core::sc_out<Value>& port, unsigned index,
                  unsigned shares) {
    const BitPlaces bits = find(pin, /*is_input=*/false, index, shares, width_of<Value>());
    samplers_.emplace_back([this, bits, &signal = signal_for(port)] {
      for (unsigned bit = 0; bit < bits.size(); ++bit) {
        if constexpr (std::is_integral_v<Value>) {
          write_field(words_.data(), bits[bit], 1,
                      static_cast<std::uint64_t>(signal.read()) >> bit & 1);
        } else {
          write_field(words_.data(), bits[bit], 1, signal.read()[static_cast<int>(bit)].to_bool());
        }
      }
    });
  }

  template <class Value>
  static unsigned width_of() {
    if constexpr (std::is_integral_v<Value>) {
      return std::is_same_v<Value, bool> ? 1 : 8 * sizeof(Value);
    } else {
      return Value{}.length();
    }
  }

  template <class Port>
  sc_core::sc_signal<typename Port::data_type>& signal_for(Port& port) {
    auto signal = std::make_shared<sc_core::sc_signal<typename Port::data_type>>();
    signals_.push_back(signal);
    port(*signal);
    return *signal;
  }

  BitPlaces find(const std::string& pin, bool is_input, unsigned index, unsigned shares,
                 unsigned port_bits) const;

  std::uint64_t* words() override { return words_.data(); }
  void evaluate() override;

  const Design& design_;
  Words words_;
  std::vector<std::shared_ptr<void>> signals_;
  std::vector<std::function<void()>> drivers_;
  std::vector<std::function<void()>> samplers_;
};

}  // namespace weft
