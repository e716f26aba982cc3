#pragma once

#include <string>
#include <vector>

#include "weft/afn/afn_tree.h"
#include "weft/tb/verilator/rtl_module.h"

namespace weft {

/// A module that only joins blocks, as plain data. Each output of an instance has a wire.
struct TopModule {
  /// The parts of a concatenation, the lowest first.
  using Expression = std::vector<std::string>;

  /// A width that the top passes on to its blocks.
  struct Width {
    std::string parameter;
    unsigned usual_bits;
    std::string word;  ///< in the name of each pin that has it
    unsigned bits;     ///< that the RtlModules here have for it
  };

  struct Instance {
    std::string name;
    std::size_t module;
    std::vector<RtlSetting> settings;
    std::vector<Expression> inputs;  ///< by the module's pins
  };

  /// An output's wire, or its part for one of `ports` ports.
  std::string wire(std::size_t instance, std::size_t pin, unsigned port = 0,
                   unsigned ports = 1) const;
  /// The part of one of the top's inputs for one of `ports` ports.
  std::string input(std::size_t pin, unsigned port = 0, unsigned ports = 1) const;
  /// For such a part of any pin.
  std::string zeros(const RtlPin& pin, unsigned ports = 1) const;
  /// As "32" or "2*DataWidth".
  std::string width_of(const RtlPin& pin, unsigned ports = 1) const;

  RtlModule pins;  ///< its own name and ports, and its parameters in a co-simulation
  std::vector<std::string> comment;
  std::vector<Width> widths;
  std::vector<RtlModule> modules;
  std::vector<Instance> instances;
  std::vector<Expression> outputs;  ///< by pin
  Expression unused;                ///< wires that lead nowhere
};

std::string verilog_of(const TopModule& top);

/// Throws InputError if a top of so many blocks, or entries in its routing tables, is too large.
void require_emittable(std::uint64_t blocks, std::uint64_t entries);

/// Its instances are the netlist's blocks, and then an ingress for each stream. Its pins are listed
/// by Signal, with tdest as the route. One that is too large throws InputError.
TopModule top_module_of(const Netlist& netlist);

/// A node's lanes lie side by side in the top's pins.
inline unsigned top_port_of(StreamId stream, const Netlist& netlist) {
  return netlist.endpoint_of(stream) * netlist.lanes() + stream / netlist.endpoints();
}

/// Its instances are the tree's blocks. Its inputs are the clock, the reset and a call's fields,
/// and its outputs an answer's.
TopModule top_module_of(const AfnTree& tree);

}  // namespace weft
