#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "weft/topology/netlist.h"

namespace weft {

/// The pins that carry flits, in each direction. `Flow` is `ready` on a stream, and `credit`
/// otherwise.
enum Signal : std::uint8_t { Valid, Last, RouteBits, User, Data, Vc, Flow, SignalCount };

struct RtlPin {
  std::string name;
  unsigned bits = 0;        ///< for all ports together; 0 if the module has no such pin
  unsigned first_word = 0;  ///< in the array of words that crosses the bridge
};

/// A top module, with values for its parameters and the pins that it must then have.
struct RtlModule {
  using Pins = std::vector<RtlPin>;

  std::string name;
  std::vector<std::string> parameters;  ///< each as NAME=VALUE
  Pins inputs;                          ///< by Signal
  Pins outputs;                         ///< by Signal
  Pins settings;                        ///< inputs that never change, in an array of their own
  unsigned pin_words = 0;
};

RtlModule module_for(const BlockType& type, const Netlist& netlist);

/// The values of a block's `settings` pins.
std::vector<std::uint64_t> settings_for(BlockId block, const RtlModule& module,
                                        const Netlist& netlist);

/// A field of up to 64 bits in an array of words, low word first.
inline std::uint64_t read_field(const std::uint64_t* words, std::size_t offset, unsigned bits) {
  const std::uint64_t* const at = words + offset / 64;
  const unsigned shift = offset % 64;
  const std::uint64_t spill = shift + bits > 64 ? at[1] << (63 - shift) << 1 : 0;
  return (at[0] >> shift | spill) & low_bits(bits);
}

inline void write_field(std::uint64_t* words, std::size_t offset, unsigned bits,
                        std::uint64_t value) {
  std::uint64_t* const at = words + offset / 64;
  const unsigned shift = offset % 64;
  at[0] = (at[0] & ~(low_bits(bits) << shift)) | value << shift;
  if (shift + bits > 64)
    at[1] = (at[1] & ~low_bits(shift + bits - 64)) | value >> (63 - shift) >> 1;
}

}  // namespace weft
