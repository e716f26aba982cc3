#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "weft/fast/kernel.h"
#include "weft/topology/netlist.h"

namespace weft::fast {

/// A lane of the wires: vector * lanes + lane.
using WireIndex = std::uint32_t;
inline constexpr WireIndex no_wire = std::numeric_limits<WireIndex>::max();

/// The end of those that give so many vectors.
inline const Tap* end_of_taps(const Tap* taps, std::size_t vectors) {
  while (vectors > 0) vectors -= taps++->more_follow ? 0 : 1;
  return taps;
}

/// A netlist packed into lanes, and its channels turned into the taps of kernel.h.
struct Wiring {
  struct BatchPlan {
    std::size_t groups;
    std::size_t first_wire;
    std::vector<Tap> taps;
  };

  /// A word of 64 endpoints, or a group of blocks.
  struct Part {
    std::uint32_t batch;
    std::uint32_t index;  ///< of the word, or of the group in that batch
    const Tap* taps;
    const Tap* taps_end;
  };

  /// The part that drives the vector at this offset of a tap.
  std::uint32_t writer_of(std::uint32_t offset) const { return writers[offset >> lane_bits]; }

  unsigned lane_bits = 0;
  std::size_t endpoint_words = 0;
  std::size_t endpoint_groups = 0;
  std::size_t wire_vectors = 0;
  std::vector<Tap> endpoint_taps;
  std::vector<BatchPlan> batches;     ///< by block type
  std::vector<std::int8_t> patterns;  ///< an entry for each lane; -1 stands for all ones
  std::vector<WireIndex> flit_of;     ///< by channel
  std::vector<WireIndex> full_of;     ///< by channel
  std::vector<Part> parts;  ///< the words first. They point into the taps, so it cannot be copied
  std::vector<std::uint32_t> writers;  ///< by vector
};

Wiring plan_wiring(const Netlist& netlist, std::size_t lanes);

/// What a Probe points to.
struct ProbeWiring {
  std::size_t groups;
  std::vector<Tap> taps;
  std::vector<std::int8_t> patterns;
};

ProbeWiring plan_probe(const Wiring& wiring, std::size_t lanes);

}  // namespace weft::fast
