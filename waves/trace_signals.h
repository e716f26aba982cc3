#pragma once

#include <array>
#include <string>
#include <string_view>

#include "weft/topology/netlist.h"

// The names and widths of a waveform's signals, shared by the VCD and its GTKWave layout.
namespace weft::trace {

inline constexpr std::string_view top_scope = "weft";
inline constexpr std::uint64_t cycle_ns = 10;

enum Field : unsigned {
  // Of every channel: its pins, and the packet that is on them.
  Valid,
  Ready,
  Last,
  RouteBits,
  Data,
  User,
  PacketNumber,
  Source,
  Destination,
  // Of a channel into a block: the packet at the front of its buffer, and what holds that up.
  FrontPacket,
  FrontSource,
  FrontDestination,
  Blocked,
  BlockedBy,
  BlockedBySource,
  BlockedByDestination,
  CauseText,
};

inline constexpr unsigned channel_fields = FrontPacket;
inline constexpr unsigned input_fields = CauseText + 1;

inline constexpr std::array<std::string_view, input_fields> field_names{
    "valid",          "ready",     "last",    "route",      "data",
    "user",           "packet",    "src",     "dst",        "front_packet",
    "front_src",      "front_dst", "blocked", "blocked_by", "blocked_by_src",
    "blocked_by_dst", "cause"};

inline constexpr unsigned cycle_bits = 64;
inline constexpr unsigned cause_letters = 16;

unsigned bits_of(Field field, const Netlist& netlist);

/// The scope, below a view's, that shows a channel at its receiving or its driving end:
/// "stage0.switch2.in1", "sinks.sink4"; "stage0.switch2.out1", "sources.source6".
std::string receiving_scope(const Netlist& netlist, Terminal to);
std::string driving_scope(const Netlist& netlist, Terminal from);

}  // namespace weft::trace
