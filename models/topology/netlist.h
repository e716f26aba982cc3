#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "weft/base/types.h"
#include "weft/topology/fabric_spec.h"

namespace weft {

using BlockId = std::uint32_t;
using ChannelId = std::uint32_t;

enum class BlockKind : std::uint8_t { Switch2x2, Link };

/// A kind of block with its parameters. Each is one Verilator build.
struct BlockType {
  static BlockType switch2x2(unsigned depth_flits, Arbitration arbitration) {
    return {BlockKind::Switch2x2, depth_flits, arbitration, 0};
  }
  static BlockType link(unsigned stages) { return {BlockKind::Link, 0, {}, stages}; }

  /// Inputs, and as many outputs.
  Port ports() const { return kind == BlockKind::Switch2x2 ? 2 : 1; }
  unsigned latency_cycles() const { return kind == BlockKind::Switch2x2 ? 1 : stages; }
  unsigned capacity_flits() const { return 2 * (kind == BlockKind::Link ? stages : depth_flits); }

  BlockKind kind;
  unsigned depth_flits;     // of a switch
  Arbitration arbitration;  // of a switch
  unsigned stages;          // of a link
};

struct Block {
  std::uint32_t type;  ///< index into Netlist::types
  std::array<ChannelId, 2> inputs;
  std::array<ChannelId, 2> outputs;
};

/// One end of a channel.
struct Terminal {
  enum class Kind : std::uint8_t { Open, OfEndpoint, OfBlock };

  static Terminal endpoint(Endpoint number) { return {number, Kind::OfEndpoint, 0}; }
  static Terminal block(BlockId id, Port port) { return {id, Kind::OfBlock, port}; }

  bool is_block() const { return kind == Kind::OfBlock; }
  bool is_endpoint() const { return kind == Kind::OfEndpoint; }

  std::uint32_t id = 0;  ///< of the endpoint or block
  Kind kind = Kind::Open;
  Port port = 0;
};

/// The wires of one stream. An open `from` never offers a flit, and an open `to` is always ready.
struct Channel {
  Terminal from;
  Terminal to;
};

/// A fabric as plain data. Every port of every block has a channel.
struct Netlist {
  const BlockType& type_of(BlockId block) const { return types[blocks[block].type]; }
  bool is_link(Terminal end) const {
    return end.is_block() && type_of(end.id).kind == BlockKind::Link;
  }
  Endpoint endpoints() const { return static_cast<Endpoint>(sources.size()); }
  std::uint32_t switch_count() const { return stages * switches_per_stage; }
  unsigned stage_of(BlockId a_switch) const { return a_switch / switches_per_stage; }
  std::uint32_t position_of(BlockId a_switch) const { return a_switch % switches_per_stage; }

  std::vector<BlockType> types;
  std::vector<Block> blocks;  ///< the switches, stage by stage, and then the links
  std::vector<Channel> channels;
  std::vector<ChannelId> sources;  ///< by endpoint
  std::vector<ChannelId> sinks;    ///< by endpoint
  unsigned data_bits = 0;
  unsigned route_bits = 0;
  unsigned stages = 0;  ///< every path crosses one switch in each
  std::uint32_t switches_per_stage = 0;
  unsigned path_cycles = 0;          ///< what a flit takes on any path when the fabric is idle
  std::uint64_t capacity_flits = 0;  ///< in all buffers together
};

/// Throws InputError if the spec is out of range.
Netlist build_netlist(const FabricSpec& spec);

/// Where a block stands in the hierarchy of waveforms and messages.
struct InstanceName {
  std::string path() const { return group + "." + leaf; }

  std::string group;  ///< "stage0", or "links"
  std::string leaf;   ///< "switch2", or for a link what drives it: "stage0_switch2_out1"
};

InstanceName instance_name(const Netlist& netlist, BlockId block);

/// A switch in prose: "stage 0 switch 2".
std::string describe_switch(const Netlist& netlist, BlockId block);

}  // namespace weft
