#include "weft/tb/verilator/rtl_engine.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "weft/base/errors.h"
#include "weft/tb/verilator/rtl_block.h"

namespace weft {
namespace {

RtlModule module_for(const BlockType& type, const Netlist& netlist) {
  std::vector<std::string> parameters{fmt::format("DataWidth={}", netlist.data_bits),
                                      fmt::format("RouteWidth={}", netlist.route_bits)};
  if (type.kind == BlockKind::Link) {
    parameters.push_back(fmt::format("Stages={}", type.stages));
    return {"weft_link", parameters};
  }
  parameters.push_back(fmt::format("Depth={}", type.depth_flits));
  parameters.push_back(fmt::format("RoundRobin={:d}", type.arbitration == Arbitration::RoundRobin));
  return {"weft_switch2x2", parameters};
}

PinWidths widths_in(const Netlist& netlist) {
  return {1, 1, netlist.route_bits, user_bits, netlist.data_bits, 1,
          1, 1, netlist.route_bits, user_bits, netlist.data_bits, 1};
}

class RtlEngine final : public Engine {
 public:
  RtlEngine(const Netlist& netlist, const RtlOptions& options)
      : netlist_(netlist), channels_(netlist.channels.size(), netlist.data_bits) {
    const BlockBuilder builder{options};
    std::vector<const bridge::BlockApi*> apis;
    for (const BlockType& type : netlist.types) {
      apis.push_back(&load_block(builder.library_for(module_for(type, netlist)), type.ports(),
                                 widths_in(netlist)));
    }
    instances_.reserve(netlist.blocks.size());
    for (BlockId id = 0; id < netlist.blocks.size(); ++id) {
      const Block& block = netlist.blocks[id];
      instances_.push_back({RtlBlock{*apis[block.type], instance_name(netlist, id).path()}, block,
                            netlist.type_of(id).ports()});
    }
    for (ChannelId id = 0; id < netlist.channels.size(); ++id) {
      channels_.ready.set(id, netlist.channels[id].to.kind == Terminal::Kind::Open);
    }
  }

  // Edited RTL may count or time out while it is empty, so no cycle is skipped.
  Traits traits() const override {
    return {/*tag_bits=*/32, /*carries_payload=*/true, /*rests_when_empty=*/false};
  }

  void settle(EndpointPins& pins) override {
    // Not in the constructor, so that an assertion in reset is a fault of the run like any other.
    if (!std::exchange(is_reset_, true)) reset();
    for (Endpoint endpoint = 0; endpoint < netlist_.endpoints(); ++endpoint) {
      channels_.copy_flit(netlist_.sources[endpoint], pins.sources, endpoint);
      channels_.ready.set(netlist_.sinks[endpoint], pins.sinks.ready[endpoint]);
    }
    settle_blocks();
    for (Endpoint endpoint = 0; endpoint < netlist_.endpoints(); ++endpoint) {
      pins.sources.ready.set(endpoint, channels_.ready[netlist_.sources[endpoint]]);
      pins.sinks.copy_flit(endpoint, channels_, netlist_.sinks[endpoint]);
    }
  }

  const StreamPins& probe() override { return channels_; }

  // Each block still has the inputs that it settled with, so the order does not matter.
  void clock() override {
    for (Instance& instance : instances_) {
      if (instance.rtl.eval(/*clock=*/true)) sample_outputs(instance);
    }
  }

  std::vector<View> views() override { return {{"rtl", this}}; }

 private:
  struct Instance {
    RtlBlock rtl;
    Block block;
    Port ports;
  };

  void reset() {
    for (Instance& instance : instances_) {
      for (const bool clock : {false, true}) instance.rtl.eval(clock, /*reset_n=*/false);
      sample_outputs(instance);
    }
  }

  /// Weft's blocks have registered outputs and settle in one pass. An edited copy may take more.
  void settle_blocks() {
    for (unsigned pass = 0;; ++pass) {
      const Instance* changed = nullptr;
      for (Instance& instance : instances_) {
        drive_inputs(instance);
        if (!instance.rtl.eval(/*clock=*/false)) continue;
        sample_outputs(instance);
        changed = &instance;
      }
      if (changed == nullptr) return;
      if (pass > 4 * netlist_.path_cycles) {
        throw DesignFault(Check::CombinationalLoop,
                          fmt::format("the outputs of {} never settle", changed->rtl.name()));
      }
    }
  }

  void drive_inputs(Instance& instance) {
    RtlBlock& rtl = instance.rtl;
    std::uint64_t valid = 0;
    std::uint64_t ready = 0;
    for (unsigned port = 0; port < instance.ports; ++port) {
      ready |= std::uint64_t{channels_.ready[instance.block.outputs[port]]} << port;
      const ChannelId input = instance.block.inputs[port];
      if (!channels_.valid[input]) continue;
      valid |= std::uint64_t{1} << port;
      rtl.write(bridge::LastIn, port, 1, channels_.last[input] ? 1 : 0);
      rtl.write(bridge::RouteIn, port * netlist_.route_bits, netlist_.route_bits,
                channels_.route[input]);
      rtl.write(bridge::UserIn, port * user_bits, user_bits, channels_.user(input));
      for_each_data_word(port, [&](unsigned word, unsigned offset, unsigned bits) {
        rtl.write(bridge::DataIn, offset, bits, channels_.data_of(input)[word]);
      });
    }
    rtl.word(bridge::ValidIn) = valid;
    rtl.word(bridge::ReadyIn) = ready;
  }

  void sample_outputs(Instance& instance) {
    RtlBlock& rtl = instance.rtl;
    for (unsigned port = 0; port < instance.ports; ++port) {
      const auto bit = [&](bridge::Pin pin) { return (rtl.word(pin) >> port & 1) != 0; };
      const ChannelId output = instance.block.outputs[port];
      channels_.ready.set(instance.block.inputs[port], bit(bridge::ReadyOut));
      channels_.valid.set(output, bit(bridge::ValidOut));
      if (!bit(bridge::ValidOut)) continue;
      channels_.last.set(output, bit(bridge::LastOut));
      channels_.route[output] = static_cast<Route>(
          rtl.read(bridge::RouteOut, port * netlist_.route_bits, netlist_.route_bits));
      channels_.set_user(output, rtl.read(bridge::UserOut, port * user_bits, user_bits));
      for_each_data_word(port, [&](unsigned word, unsigned offset, unsigned bits) {
        channels_.data_of(output)[word] = rtl.read(bridge::DataOut, offset, bits);
      });
    }
  }

  /// Calls `visit(word, offset, bits)` with where each word of a port's data lies in the pin.
  template <class Visit>
  void for_each_data_word(unsigned port, Visit visit) const {
    const unsigned width = netlist_.data_bits;
    for (unsigned done = 0; done < width; done += 64) {
      visit(done / 64, port * width + done, std::min(width - done, 64U));
    }
  }

  const Netlist& netlist_;
  StreamPins channels_;
  std::vector<Instance> instances_;
  bool is_reset_ = false;
};

}  // namespace

std::unique_ptr<Engine> make_rtl_engine(const Netlist& netlist, const RtlOptions& options) {
  return std::make_unique<RtlEngine>(netlist, options);
}

}  // namespace weft
