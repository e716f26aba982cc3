#pragma once

#include <vector>

#include "weft/topology/route.h"

namespace weft {

/// Adds up traffic on the outputs of a netlist's switches.
class RouteLoads {
 public:
  explicit RouteLoads(const Netlist& netlist);

  /// Returns the switches on its path.
  unsigned add_flow(Endpoint source, Endpoint destination, double rate);

  /// A flow of `rate` from every source. The paths form a tree, so this visits each switch once.
  void add_all_to(Endpoint destination, double rate);

  const std::vector<double>& by_channel() const { return loads_; }

 private:
  struct Step {
    SwitchId at;
    SwitchId next;  // one past the last switch, for a sink
    ChannelId output;
  };

  const Netlist& netlist_;
  Tracer tracer_;
  std::vector<double> loads_;
  std::vector<SwitchId> entries_;  // by source
  std::vector<double> passing_;    // by switch
  std::vector<std::uint8_t> is_in_tree_;
  std::vector<Step> tree_;  // each step comes before those that feed it
};

/// Whether add_all_to() for every destination fits the work budget.
bool can_follow_all_routes(const Netlist& netlist);

}  // namespace weft
