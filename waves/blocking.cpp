#include "weft/waves/blocking.h"

#include <fmt/format.h>

#include "weft/base/text.h"
#include "weft/topology/names.h"

namespace weft {
namespace {

bool is_in_link(const BlockingEvent& event, const Netlist& netlist) {
  const Terminal& at = netlist.channels[channel_of(event.lane)].to;
  return at.is_block() && netlist.type_of(at.id).kind == BlockKind::Link;
}

std::string describe_place(const BlockingEvent& event, const Netlist& netlist) {
  if (event.wait.cause == Cause::SourceQueue) {
    return fmt::format("at source {}", event.packet.source);
  }
  const Channel& channel = netlist.channels[channel_of(event.lane)];
  const std::string at_switch = describe_switch(netlist, event.where.block);
  if (!is_in_link(event, netlist)) return "at " + at_switch;
  return fmt::format("in the link {} {}", channel.from.is_endpoint() ? "before" : "after",
                     at_switch);
}

std::string describe_cause(const BlockingEvent& event, const Netlist& netlist) {
  const std::string by = event.wait.by ? "packet " + name_of(*event.wait.by) : "another packet";
  const std::string output = fmt::format("output {}", event.where.port);
  const std::string contested = netlist.switch_kind() == BlockKind::Bus ? "the bus" : output;
  const bool in_link = is_in_link(event, netlist);
  switch (event.wait.cause) {
    case Cause::SourceQueue: return fmt::format("it is queued behind {}", by);
    case Cause::BehindHead:
      return fmt::format("it is queued{} behind {}", in_link ? "" : " for " + output, by);
    case Cause::LostArbitration:
      return fmt::format("{} goes to {}", netlist.vcs > 1 ? "its turn at " + output : contested,
                         by);
    case Cause::OutputHeld: return fmt::format("{} is held by {}", contested, by);
    case Cause::NoVc: return fmt::format("its VC of {} is held by {}", output, by);
    case Cause::SlotWait: return "it waits for its turn on the bus";
    case Cause::DownstreamFull:
      if (!event.wait.by) return fmt::format("{} has no room ahead", output);
      return in_link ? fmt::format("the next buffer is full, headed by {}", by)
                     : fmt::format("{} leads to a full buffer, headed by {}", output, by);
    case Cause::SinkStall:
      return fmt::format("{} leads to sink {}, which stalls", output, event.packet.destination);
    case Cause::FlitGap: return fmt::format("its next flit is late to {}", output);
    case Cause::Unknown: break;
  }
  return fmt::format("{} is free, and the pins show no cause", output);
}

}  // namespace

std::string_view name_of(Cause cause) {
  switch (cause) {
    case Cause::SourceQueue: return "source_queue";
    case Cause::BehindHead: return "behind_head";
    case Cause::LostArbitration: return "lost_arbitration";
    case Cause::OutputHeld: return "output_held";
    case Cause::NoVc: return "no_vc";
    case Cause::SlotWait: return "slot_wait";
    case Cause::DownstreamFull: return "downstream_full";
    case Cause::SinkStall: return "sink_stall";
    case Cause::FlitGap: return "flit_gap";
    case Cause::Unknown: break;
  }
  return "unknown";
}

std::string name_of(const Packet& packet) {
  return fmt::format("{}→{}", packet.source, packet.destination);
}

std::string describe(const BlockingEvent& event, const Netlist& netlist) {
  if (event.cycles == 0) {
    return fmt::format("packet {} waits {}: {}", name_of(event.packet),
                       describe_place(event, netlist), describe_cause(event, netlist));
  }
  return fmt::format("cycle {}: packet {} waits {} {}: {}", event.cycle, name_of(event.packet),
                     counted(event.cycles, "cycle"), describe_place(event, netlist),
                     describe_cause(event, netlist));
}

}  // namespace weft
