#pragma once

#include <systemc>

#include <cstdint>
#include <string>

#include "weft/base/types.h"

namespace weft {

/// The signals of one stream. Their names start with `name`.
template <class Data>
struct StreamSignals {
  explicit StreamSignals(const std::string& name)
      : valid((name + "_valid").c_str()),
        ready((name + "_ready").c_str()),
        data((name + "_data").c_str()),
        last((name + "_last").c_str()),
        route((name + "_route").c_str()),
        user((name + "_user").c_str()) {}

  template <class Module>
  void bind_to_input(Module& module, unsigned port) {
    module.valid_i[port](valid);
    module.ready_o[port](ready);
    module.data_i[port](data);
    module.last_i[port](last);
    module.route_i[port](route);
    module.user_i[port](user);
  }

  template <class Module>
  void bind_to_output(Module& module, unsigned port) {
    module.valid_o[port](valid);
    module.ready_i[port](ready);
    module.data_o[port](data);
    module.last_o[port](last);
    module.route_o[port](route);
    module.user_o[port](user);
  }

  sc_core::sc_signal<bool> valid;
  sc_core::sc_signal<bool> ready;
  sc_core::sc_signal<Data> data;
  sc_core::sc_signal<bool> last;
  sc_core::sc_signal<Route> route;
  sc_core::sc_signal<std::uint64_t> user;
};

}  // namespace weft
