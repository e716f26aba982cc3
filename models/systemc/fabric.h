#pragma once

#include <systemc>

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "weft/systemc/link.h"
#include "weft/systemc/stream_signals.h"
#include "weft/systemc/switch2x2.h"
#include "weft/topology/netlist.h"

namespace weft {

/// A netlist as pin-level modules and signals. The endpoints' streams are the channels that
/// Netlist::sources and Netlist::sinks name.
template <class Data>
class Fabric : public sc_core::sc_module {
 public:
  sc_core::sc_in<bool> clk_i{"clk_i"};
  sc_core::sc_in<bool> rst_ni{"rst_ni"};

  Fabric(const sc_core::sc_module_name& name, const Netlist& netlist) : sc_module(name) {
    for (ChannelId id = 0; id < netlist.channels.size(); ++id) {
      channels_.push_back(std::make_unique<StreamSignals<Data>>("channel" + std::to_string(id)));
      if (netlist.channels[id].to.kind == Terminal::Kind::Open) channel(id).ready.write(true);
    }
    for (BlockId id = 0; id < netlist.blocks.size(); ++id) {
      const InstanceName instance = instance_name(netlist, id);
      const std::string label = instance.group + "_" + instance.leaf;
      const BlockType& type = netlist.type_of(id);
      if (type.kind == BlockKind::Link) {
        links_.emplace_back(label.c_str(), netlist.route_bits, type.stages);
        connect(links_.back(), netlist.blocks[id]);
      } else {
        switches_.emplace_back(label.c_str(), netlist.route_bits, type.depth_flits,
                               type.arbitration);
        connect(switches_.back(), netlist.blocks[id]);
      }
    }
  }

  StreamSignals<Data>& channel(ChannelId id) { return *channels_[id]; }

 private:
  template <class Module>
  void connect(Module& module, const Block& block) {
    module.clk_i(clk_i);
    module.rst_ni(rst_ni);
    for (unsigned port = 0; port < Module::ports; ++port) {
      channel(block.inputs[port]).bind_to_input(module, port);
      channel(block.outputs[port]).bind_to_output(module, port);
    }
  }

  std::vector<std::unique_ptr<StreamSignals<Data>>> channels_;
  std::deque<Switch2x2<Data>> switches_;
  std::deque<Link<Data>> links_;
};

}  // namespace weft
