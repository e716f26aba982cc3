#include <fmt/format.h>

#include <algorithm>

#include "weft/base/text.h"
#include "weft/engine/stream_pins.h"
#include "weft/logic/ingress.h"
#include "weft/tb/emit/top_module.h"
#include "weft/topology/names.h"

namespace weft {
namespace {

std::string identifier_of(const Netlist& netlist, BlockId block) {
  const auto [group, leaf] = instance_name(netlist, block);
  if (group == "switches" || group == "interfaces") return leaf;
  return (group == "links" ? "link" : group == "adapters" ? "adapter" : group) + "_" + leaf;
}

class FabricTop {
 public:
  explicit FabricTop(const Netlist& netlist)
      : netlist_(netlist),
        streams_(netlist.streams()),
        dest_bits_(bit_width(netlist.endpoints() - 1)) {}

  TopModule build() {
    add_ports();
    for (const BlockType& type : netlist_.types) top_.modules.push_back(module_for(type, netlist_));
    for (BlockId id = 0; id < netlist_.blocks.size(); ++id) {
      top_.instances.push_back(
          {identifier_of(netlist_, id), netlist_.blocks[id].type, settings_for(id, netlist_), {}});
    }
    add_ingresses();
    for (BlockId id = 0; id < netlist_.blocks.size(); ++id) connect_block(id);
    for (StreamId stream = 0; stream < streams_; ++stream) connect_endpoint(stream);
    return std::move(top_);
  }

 private:
  static constexpr std::array<Signal, 6> forward_signals{Valid, Last, RouteBits, User, Data, Vc};

  void add_ports() {
    const auto pins_of = [&](const std::string& side, unsigned dest_bits, const char* ready) {
      return RtlModule::Pins{{side + "valid", streams_},
                             {side + "last", streams_},
                             {side + "dest", streams_ * dest_bits},
                             {side + "user", streams_ * user_bits},
                             {side + "data", streams_ * netlist_.data_bits},
                             {},
                             {ready, streams_}};
    };
    top_.pins.parameters = {fmt::format("UserWidth={}", user_bits),
                            fmt::format("DataWidth={}", netlist_.data_bits)};
    top_.pins.inputs = pins_of("s_axis_t", dest_bits_, "m_axis_tready");
    top_.pins.inputs.insert(top_.pins.inputs.end(), {{"aclk", 1}, {"aresetn", 1}});
    top_.pins.outputs = pins_of("m_axis_t", 0, "s_axis_tready");
    lay_out_pins(top_.pins);
    top_.outputs.assign(top_.pins.outputs.size(), TopModule::Expression(streams_));
    top_.widths = {{"DataWidth", netlist_.data_bits, "data", netlist_.data_bits},
                   {"UserWidth", 1, "user", user_bits}};
  }

  void add_ingresses() {
    const Routing& routing = netlist_.routing;
    const std::vector<Route>& addresses = routing.addresses;
    const bool has_table = !std::is_sorted(addresses.begin(), addresses.end()) ||
                           addresses.back() != addresses.size() - 1;
    const bool has_flow = netlist_.route_bits != routing.address_bits;
    RtlModule& module = top_.modules.emplace_back(RtlModule{
        "weft_ingress",
        {fmt::format("Endpoints={}", netlist_.endpoints()),
         fmt::format("AddressWidth={}", routing.address_bits),
         fmt::format("HasTable=1'b{:d}", has_table), fmt::format("HasFlow=1'b{:d}", has_flow)},
        {{"valid_i", 1},
         {"last_i", 1},
         {"dest_i", dest_bits_},
         {"ready_i", 1},
         {"clk_i", 1},
         {"rst_ni", 1}},
        {{"valid_o", 1}, {}, {"route_o", netlist_.route_bits}},
        {{"addresses_i", has_table ? netlist_.endpoints() * routing.address_bits : 1},
         {"salt_i", logic::flow_bits}}});
    lay_out_pins(module);
    for (StreamId stream = 0; stream < streams_; ++stream) {
      const Terminal& source = netlist_.channels[netlist_.sources[stream]].from;
      RtlSetting table{{1}, {0}};
      if (has_table)
        table = {{routing.address_bits}, {}, "by endpoint, the last first", "Addresses"};
      if (has_table && stream == 0) table.values = {addresses.begin(), addresses.end()};
      top_.instances.push_back(
          {"ingress_" + endpoint_name("source", source, netlist_),
           top_.modules.size() - 1,
           {table, {{logic::flow_bits}, {has_flow ? logic::flow_salt(source.id) : 0}}},
           {}});
    }
  }

  std::string endpoint_input(Signal signal, StreamId stream) const {
    return top_.input(signal, top_port_of(stream, netlist_), streams_);
  }

  /// What a block, or else a source or a sink, drives on a channel.
  std::string driven_by(Terminal end, Signal signal) const {
    if (end.is_block()) return top_.wire(end.id, signal, end.port, netlist_.type_of(end.id).ports);
    const StreamId stream = netlist_.stream_of(end);
    return signal == Valid || signal == RouteBits
               ? top_.wire(netlist_.blocks.size() + stream, signal)
               : endpoint_input(signal, stream);
  }

  void connect_block(BlockId id) {
    const BlockType& type = netlist_.type_of(id);
    const RtlModule& module = top_.modules[netlist_.blocks[id].type];
    std::vector<TopModule::Expression> inputs(module.inputs.size());
    for (Port port = 0; port < type.ports; ++port) {
      const Terminal own = Terminal::block(id, port);
      const auto take = [&](Signal signal, Terminal from) {
        if (module.inputs[signal].bits == 0) return;
        const bool is_ready = signal == Flow && !type.has_credit_outputs();
        inputs[signal].push_back(from.kind != Terminal::Kind::Open ? driven_by(from, signal)
                                 : is_ready                        ? "1'b1"
                                            : top_.zeros(module.inputs[signal], type.ports));
      };
      const Terminal sender = netlist_.channels[netlist_.input(id, port)].from;
      const Terminal receiver = netlist_.channels[netlist_.output(id, port)].to;
      for (const Signal signal : forward_signals) {
        take(signal, sender);
        const bool is_read = receiver.is_block() || (receiver.is_endpoint() && signal != RouteBits);
        if (!is_read && module.outputs[signal].bits > 0)
          top_.unused.push_back(driven_by(own, signal));
      }
      take(Flow, receiver);
      if (sender.kind == Terminal::Kind::Open) top_.unused.push_back(driven_by(own, Flow));
    }
    inputs[Clock] = {top_.input(Clock)};
    inputs[ResetLow] = {top_.input(ResetLow)};
    top_.instances[id].inputs = std::move(inputs);
  }

  void connect_endpoint(StreamId stream) {
    const unsigned port = top_port_of(stream, netlist_);
    const std::string ready = driven_by(netlist_.channels[netlist_.sources[stream]].to, Flow);
    top_.instances[netlist_.blocks.size() + stream].inputs = {{endpoint_input(Valid, stream)},
                                                              {endpoint_input(Last, stream)},
                                                              {endpoint_input(RouteBits, stream)},
                                                              {ready},
                                                              {top_.input(Clock)},
                                                              {top_.input(ResetLow)}};
    top_.outputs[Flow][port] = ready;
    for (const Signal signal : {Valid, Last, User, Data})
      top_.outputs[signal][port] =
          driven_by(netlist_.channels[netlist_.sinks[stream]].from, signal);
  }

  const Netlist& netlist_;
  StreamId streams_;
  unsigned dest_bits_;
  TopModule top_;
};

}  // namespace

void require_emittable(std::uint64_t blocks, std::uint64_t entries) {
  constexpr std::uint64_t most_blocks = 1 << 17;
  constexpr std::uint64_t most_entries = 1 << 24;
  if (blocks <= most_blocks && entries <= most_entries) return;
  throw InputError(fmt::format("as RTL, the fabric has over {}, the limit; use a smaller one",
                               blocks > most_blocks
                                   ? counted(most_blocks, "block")
                                   : fmt::format("{} routing entries", most_entries)));
}

TopModule top_module_of(const Netlist& netlist) {
  require_emittable(netlist.blocks.size(), netlist.routing.entries.size());
  return FabricTop{netlist}.build();
}

}  // namespace weft
