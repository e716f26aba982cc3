#pragma once

#include <string>
#include <vector>

#include "weft/topology/netlist.h"

namespace weft {

/// The VCs of one deadlock class on a switch's output.
struct VirtualChannel {
  SwitchId at;
  Port port;
  unsigned vc_class;
};

/// A cycle in the channel dependency graph: each of its channels has packets that hold it while
/// they wait for the next. If there is none, the fabric cannot deadlock (Dally and Seitz).
/// A proof takes time in proportion to endpoints times switches; a cycle is mostly found sooner.
std::vector<VirtualChannel> find_dependency_cycle(const Netlist& netlist);

/// Whether it is a whole family with the VCs that its routing asks for, which the tests prove free.
bool is_free_by_design(const FabricSpec& spec, const Netlist& netlist);

/// "switches 0→1→2→0"; a long cycle is cut short in the middle.
std::string describe_cycle(const std::vector<VirtualChannel>& cycle);

}  // namespace weft
