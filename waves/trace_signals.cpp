#include "weft/waves/trace_signals.h"

#include <fmt/format.h>

#include "weft/engine/stream_pins.h"

namespace weft::trace {

unsigned bits_of(Field field, const Netlist& netlist) {
  switch (field) {
    case Valid:
    case Ready:
    case Last:
    case Blocked: return 1;
    case RouteBits: return netlist.route_bits;
    case Data: return netlist.data_bits;
    case User: return user_bits;
    case PacketNumber:
    case FrontPacket:
    case BlockedBy: return 8 * sizeof(PacketTag);
    case CauseText: return 8 * cause_letters;
    default: return bit_width(netlist.endpoints() - 1);
  }
}

std::string receiving_scope(const Netlist& netlist, Terminal to) {
  if (to.is_endpoint()) return fmt::format("sinks.sink{}", to.id);
  return fmt::format("{}.in{}", instance_name(netlist, to.id).path(), to.port);
}

std::string driving_scope(const Netlist& netlist, Terminal from) {
  if (from.is_endpoint()) return fmt::format("sources.source{}", from.id);
  return fmt::format("{}.out{}", instance_name(netlist, from.id).path(), from.port);
}

}  // namespace weft::trace
