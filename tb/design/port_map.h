#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "weft/tb/design/design_spec.h"
#include "weft/tb/design/wiring.h"

namespace weft {

struct PortWiring {
  VcSignal valid;
  VcSignal flow;   ///< ready or credit
  Wiring payload;  ///< of a Flit's words
  Handshake handshake;
};

struct SideMap {
  unsigned size() const { return static_cast<unsigned>(ports.size()); }
  bool has(Role field) const { return bits[field] > 0; }
  bool has_credits() const { return credits > 0; }

  std::vector<PortWiring> ports;
  ByField<unsigned> bits{};
  unsigned credits = 0;  ///< for each VC; 0 with ready
};

/// How a user's module is driven as a switch.
struct PortMap {
  struct Constant {
    Wiring pins;
    ConstantSpec spec;
  };
  /// Input pins with no role.
  struct TieOff {
    std::string name;
    std::vector<std::uint64_t> value;  ///< 0, or 1 for an enable
    Wiring pins;
  };

  unsigned data_bits() const { return inputs.bits[Role::Data]; }
  bool has_packets() const { return inputs.has(Role::Last) && outputs.has(Role::Last); }
  /// A beat with every byte kept, and all else 0.
  Flit whole_beat() const {
    Flit flit;
    for (const Role field : {Role::Keep, Role::Strb}) flit[field] = low_bits(inputs.bits[field]);
    return flit;
  }
  /// Each VC of each input is a lane.
  unsigned lanes() const { return inputs.size() * vcs; }

  void drive_clock(std::uint64_t* pins, bool level) const {
    clock.drive(pins, -std::uint64_t{level});
  }
  void drive_reset(std::uint64_t* pins, bool is_active) const {
    reset.drive(pins, is_active ? active_reset : ~active_reset);
  }
  /// Drives the constants and tie-offs of a new instance. Throws InputError if a list of values
  /// has none for it.
  void prepare(std::uint64_t* pins, const Position& position) const;

  SideMap inputs;
  SideMap outputs;
  unsigned vcs = 1;
  Wiring clock;
  Wiring reset;
  std::uint64_t active_reset = 0;  ///< a bit for each reset pin
  std::vector<Constant> constants;
  std::vector<TieOff> tie_offs;
  std::vector<std::string> ignored_outputs;
};

/// Every role in `design` must be settled. Throws InputError if the pins make no switch.
PortMap map_ports(const DesignSpec& design, const RtlModule& module);

}  // namespace weft
