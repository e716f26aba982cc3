#pragma once

#include <cstdint>
#include <systemc>

#include "weft/base/types.h"

#if SC_VERSION_MAJOR < 3
#define WEFT_HAS_PROCESS(module) SC_HAS_PROCESS(module)
#else
#define WEFT_HAS_PROCESS(module) static_assert(true)
#endif

namespace weft {

template <class Value>
using Inputs = sc_core::sc_vector<sc_core::sc_in<Value>>;
template <class Value>
using Outputs = sc_core::sc_vector<sc_core::sc_out<Value>>;

/// The pins that every block has. They are named as in the RTL twin, and element p of each is that
/// twin's slice p. A block adds those of its flow control.
template <class Data>
class FlitModule : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clk_i{"clk_i"};
  sc_core::sc_in<bool> rst_ni{"rst_ni"};

  const unsigned ports;

  Inputs<bool> valid_i{"valid_i", ports};
  Inputs<Data> data_i{"data_i", ports};
  Inputs<bool> last_i{"last_i", ports};
  Inputs<Route> route_i{"route_i", ports};
  Inputs<std::uint64_t> user_i{"user_i", ports};

  Outputs<bool> valid_o{"valid_o", ports};
  Outputs<Data> data_o{"data_o", ports};
  Outputs<bool> last_o{"last_o", ports};
  Outputs<Route> route_o{"route_o", ports};
  Outputs<std::uint64_t> user_o{"user_o", ports};

 protected:
  struct Flit {
    Data data;
    std::uint64_t user;
    Route route;
    bool last;
  };

  FlitModule(const sc_core::sc_module_name& name, unsigned port_count)
      : sc_module(name), ports(port_count) {}

  Flit read_flit(unsigned port) const {
    return {data_i[port].read(), user_i[port].read(), route_i[port].read(), last_i[port].read()};
  }

  /// Leaves valid_o to the caller.
  void write_flit(unsigned port, const Flit& flit) {
    data_o[port].write(flit.data);
    user_o[port].write(flit.user);
    route_o[port].write(flit.route);
    last_o[port].write(flit.last);
  }

  /// Makes the process last declared follow the flit on an input within the cycle.
  void follow_input(unsigned port) {
    sensitive << valid_i[port] << data_i[port] << last_i[port] << route_i[port] << user_i[port];
  }

  /// Makes the process last declared run at each rising edge.
  void follow_clock() {
    sensitive << clk_i.pos();
    dont_initialize();
  }
};

}  // namespace weft
