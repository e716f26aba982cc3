#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "weft/topology/netlist.h"

// What the fast engine hands to its inner loops. kernel.cpp is compiled once for each instruction
// set, so all that crosses this line is plain data.
//
// Blocks of one type are packed into groups, a block in each lane. Each group writes its outputs to
// the `wires`: a vector of flits for each output port, then a vector of "full" for each input port.
// The wires begin with the sources' flits and then the sinks' "full".
namespace weft::fast {

/// Draws some lanes of a vector from two vectors of the wires. Its pattern is three vectors: the
/// lane to take, a mask of the lanes that come from `first`, and a mask of those from `second`.
/// One tap wires most ports of a regular network; any other takes a run of them.
struct Tap {
  std::uint32_t first;  ///< these three are offsets, in lanes
  std::uint32_t second;
  std::uint32_t pattern;
  bool more_follow;
};

/// All the groups of one block type.
struct Batch {
  BlockType type;
  std::size_t groups;
  std::size_t first_wire;  ///< in vectors
  const Tap* taps;         ///< for each group: its inputs' flits, then its outputs' "full"
  void* slots;
  void* control;
};

struct Program {
  const void* patterns;
  void* wires;
  void* next_wires;
  const Tap* endpoint_taps;  ///< for each group: the sources' "full", then the sinks' flits
  std::size_t endpoint_groups;
  const Batch* batches;
  std::size_t batch_count;
  unsigned route_bits;
};

/// The arrays of a StreamPins.
struct PinArrays {
  std::uint64_t* valid;
  std::uint64_t* ready;
  std::uint64_t* last;
  std::uint32_t* route;
  std::uint32_t* tag;
};

/// Reads every channel from the wires, in the netlist's order.
struct Probe {
  const void* patterns;
  const Tap* taps;  ///< for each group: the channels' "full", then their flits
  std::size_t groups;
};

struct Kernel {
  std::size_t lanes;
  std::size_t lane_bytes;
  std::size_t control_bytes;  ///< enough for one group of any block
  void (*settle)(const Program& program, const PinArrays& sources, const PinArrays& sinks);
  void (*clock)(const Program& program);
  void (*probe)(const Program& program, const Probe& probe, const PinArrays& channels);
  // The same for one word of endpoints, and for one group, with their own taps. The second returns
  // whether a flit moved.
  void (*settle_word)(const Program& program, const PinArrays& sources, const PinArrays& sinks,
                      std::size_t word, const Tap* taps);
  bool (*clock_group)(const Program& program, const Batch& batch, std::size_t group,
                      const Tap* taps);
};

struct InstructionSet {
  std::string_view name;
  std::int64_t highway_target;
  Kernel narrow;  ///< 32-bit lanes
  Kernel wide;    ///< 64-bit lanes
};

/// Those that this build has and this processor runs, fastest first.
std::vector<const InstructionSet*> usable_instruction_sets();

}  // namespace weft::fast
