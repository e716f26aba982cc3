#pragma once

#include <cstdint>
#include <string>
#include <systemc>

#include "weft/base/types.h"

namespace weft {

/// The signals that every channel has. Their names start with `name`.
template <class Data>
struct FlitSignals {
  explicit FlitSignals(const std::string& name)
      : valid((name + "_valid").c_str()),
        data((name + "_data").c_str()),
        last((name + "_last").c_str()),
        route((name + "_route").c_str()),
        user((name + "_user").c_str()) {}
  virtual ~FlitSignals() = default;

  template <class Module>
  void bind_to_input(Module& module, unsigned port) {
    module.valid_i[port](valid);
    module.data_i[port](data);
    module.last_i[port](last);
    module.route_i[port](route);
    module.user_i[port](user);
  }

  template <class Module>
  void bind_to_output(Module& module, unsigned port) {
    module.valid_o[port](valid);
    module.data_o[port](data);
    module.last_o[port](last);
    module.route_o[port](route);
    module.user_o[port](user);
  }

  sc_core::sc_signal<bool> valid;
  sc_core::sc_signal<Data> data;
  sc_core::sc_signal<bool> last;
  sc_core::sc_signal<Route> route;
  sc_core::sc_signal<std::uint64_t> user;
};

template <class Data>
struct StreamSignals : FlitSignals<Data> {
  explicit StreamSignals(const std::string& name)
      : FlitSignals<Data>(name), ready((name + "_ready").c_str()) {}

  template <class Module>
  void bind_to_input(Module& module, unsigned port) {
    FlitSignals<Data>::bind_to_input(module, port);
    module.ready_o[port](ready);
  }

  template <class Module>
  void bind_to_output(Module& module, unsigned port) {
    FlitSignals<Data>::bind_to_output(module, port);
    module.ready_i[port](ready);
  }

  sc_core::sc_signal<bool> ready;
};

template <class Data>
struct CreditSignals : FlitSignals<Data> {
  explicit CreditSignals(const std::string& name)
      : FlitSignals<Data>(name), vc((name + "_vc").c_str()), credit((name + "_credit").c_str()) {}

  template <class Module>
  void bind_to_input(Module& module, unsigned port) {
    FlitSignals<Data>::bind_to_input(module, port);
    module.vc_i[port](vc);
    module.credit_o[port](credit);
  }

  template <class Module>
  void bind_to_output(Module& module, unsigned port) {
    FlitSignals<Data>::bind_to_output(module, port);
    module.vc_o[port](vc);
    module.credit_i[port](credit);
  }

  sc_core::sc_signal<unsigned> vc;
  sc_core::sc_signal<unsigned> credit;  ///< a bit for each VC
};

}  // namespace weft
