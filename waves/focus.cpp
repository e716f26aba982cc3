#include "weft/waves/focus.h"

#include "weft/topology/route.h"

namespace weft {
namespace {

using namespace trace;  // NOLINT(google-build-using-namespace): the field names

Focus::Row stream_row(ChannelId id, const Netlist& netlist, std::vector<Field> fields) {
  const Channel& channel = netlist.channels[id];
  const std::string scope = channel.from.kind == Terminal::Kind::Open
                                ? receiving_scope(netlist, channel.to)
                                : driving_scope(netlist, channel.from);
  return {scope, scope, std::move(fields)};
}

}  // namespace

Focus focus_on_blocking(const BlockingEvent& event, const Netlist& netlist) {
  Focus focus{event.cycle, event.cycles, {}};
  const Terminal& holder = netlist.channels[event.channel].to;
  ChannelId contested = event.channel;
  if (holder.is_block() && event.wait.cause != Cause::SourceQueue) {
    const std::string scope = receiving_scope(netlist, holder);
    focus.rows.push_back({"waiting at " + scope,
                          scope,
                          {FrontSource, FrontDestination, Blocked, CauseText, BlockedBySource,
                           BlockedByDestination}});
    contested = netlist.blocks[holder.id].outputs[netlist.is_link(holder) ? 0 : event.where.port];
  }
  focus.rows.push_back(
      stream_row(contested, netlist, {Valid, Ready, Last, Source, Destination, Data}));
  focus.rows.back().title.insert(0, "for ");
  return focus;
}

Focus focus_on_channel(ChannelId channel, Cycle cycle, const Netlist& netlist) {
  return {cycle,
          1,
          {stream_row(channel, netlist,
                      {Valid, Ready, Last, RouteBits, Data, User, Source, Destination})}};
}

Focus focus_on_path(const Packet& packet, const Netlist& netlist) {
  const std::vector<Field> fields{Valid, RouteBits, Data};
  Focus focus{packet.created, netlist.path_cycles + packet.flits, {}};
  focus.rows.push_back(stream_row(netlist.sources[packet.source], netlist, fields));
  for (const Hop& hop : trace_route(netlist, packet.source, packet.destination)) {
    focus.rows.push_back(
        stream_row(netlist.blocks[hop.block].outputs[hop.out_port], netlist, fields));
  }
  return focus;
}

}  // namespace weft
