#include "weft/topology/netlist.h"

#include <fmt/format.h>

#include <limits>
#include <utility>

#include "weft/base/bits.h"
#include "weft/topology/families.h"

namespace weft {
namespace {

constexpr ChannelId unconnected = std::numeric_limits<ChannelId>::max();

class NetlistBuilder {
 public:
  explicit NetlistBuilder(Netlist& netlist) : netlist_(netlist) {}

  BlockId add_block(const BlockType& type) {
    netlist_.blocks.push_back(
        {type_index(type), {unconnected, unconnected}, {unconnected, unconnected}});
    netlist_.capacity_flits += type.capacity_flits();
    return static_cast<BlockId>(netlist_.blocks.size() - 1);
  }

  void connect(Terminal from, Terminal to, unsigned stages) {
    if (stages > 0) {
      const Terminal link = Terminal::block(add_block(BlockType::link(stages)), 0);
      add_channel(std::exchange(from, link), link);
    }
    add_channel(from, to);
  }

  void tie_off_unused_ports() {
    for (BlockId id = 0; id < netlist_.blocks.size(); ++id) {
      const Block& block = netlist_.blocks[id];
      for (Port port = 0; port < netlist_.type_of(id).ports(); ++port) {
        if (block.inputs[port] == unconnected) add_channel({}, Terminal::block(id, port));
        if (block.outputs[port] == unconnected) add_channel(Terminal::block(id, port), {});
      }
    }
  }

 private:
  std::uint32_t type_index(const BlockType& type) {
    std::vector<BlockType>& types = netlist_.types;
    const auto fields = [](const BlockType& of) {
      return std::tuple(of.kind, of.depth_flits, of.arbitration, of.stages);
    };
    std::uint32_t index = 0;
    while (index < types.size() && fields(types[index]) != fields(type)) ++index;
    if (index == types.size()) types.push_back(type);
    return index;
  }

  void add_channel(Terminal from, Terminal to) {
    const auto id = static_cast<ChannelId>(netlist_.channels.size());
    netlist_.channels.push_back({from, to});
    if (from.is_block()) netlist_.blocks[from.id].outputs[from.port] = id;
    if (from.is_endpoint()) netlist_.sources[from.id] = id;
    if (to.is_block()) netlist_.blocks[to.id].inputs[to.port] = id;
    if (to.is_endpoint()) netlist_.sinks[to.id] = id;
  }

  Netlist& netlist_;
};

InstanceName switch_name(const Netlist& netlist, BlockId block) {
  return {fmt::format("stage{}", netlist.stage_of(block)),
          fmt::format("switch{}", netlist.position_of(block))};
}

}  // namespace

Netlist build_netlist(const FabricSpec& spec) {
  validate(spec);
  const unsigned address_bits = floor_log2(spec.endpoints);
  const Multistage wiring = spec.family->wire(address_bits);
  const unsigned last_stage = wiring.stages - 1;

  Netlist netlist;
  netlist.sources.resize(spec.endpoints);
  netlist.sinks.resize(spec.endpoints);
  netlist.data_bits = spec.data_bits;
  netlist.route_bits = address_bits;
  netlist.stages = wiring.stages;
  netlist.switches_per_stage = wiring.switches_per_stage;
  netlist.path_cycles = wiring.stages + last_stage * spec.link_stages + 2 * spec.endpoint_stages;

  netlist.blocks.reserve(netlist.switch_count());
  netlist.channels.reserve(std::size_t{2} * wiring.switches_per_stage * (wiring.stages + 1));

  NetlistBuilder builder{netlist};
  for (BlockId id = 0; id < netlist.switch_count(); ++id) {
    builder.add_block(BlockType::switch2x2(spec.depth_flits, spec.arbitration));
  }
  const auto at = [&](unsigned stage, Line line) {
    return Terminal::block(stage * wiring.switches_per_stage + line / 2,
                           static_cast<Port>(line % 2));
  };
  for (Endpoint source = 0; source < spec.endpoints; ++source) {
    builder.connect(Terminal::endpoint(source), at(0, wiring.entry(source)), spec.endpoint_stages);
  }
  for (unsigned stage = 0; stage < last_stage; ++stage) {
    for (Line line = 0; line < 2 * wiring.switches_per_stage; ++line) {
      builder.connect(at(stage, line), at(stage + 1, wiring.next(stage, line)), spec.link_stages);
    }
  }
  for (Endpoint sink = 0; sink < spec.endpoints; ++sink) {
    builder.connect(at(last_stage, wiring.exit(sink)), Terminal::endpoint(sink),
                    spec.endpoint_stages);
  }
  builder.tie_off_unused_ports();
  return netlist;
}

InstanceName instance_name(const Netlist& netlist, BlockId block) {
  if (netlist.type_of(block).kind == BlockKind::Switch2x2) return switch_name(netlist, block);
  const Terminal& driver = netlist.channels[netlist.blocks[block].inputs[0]].from;
  if (driver.is_endpoint()) return {"links", fmt::format("source{}", driver.id)};
  const InstanceName name = switch_name(netlist, driver.id);
  return {"links", fmt::format("{}_{}_out{}", name.group, name.leaf, driver.port)};
}

std::string describe_switch(const Netlist& netlist, BlockId block) {
  return fmt::format("stage {} switch {}", netlist.stage_of(block), netlist.position_of(block));
}

}  // namespace weft
