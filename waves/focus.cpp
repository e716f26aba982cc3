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
  return {scope, scope, std::move(fields), netlist.has_credits(id)};
}

Focus::Row waiting_row(const BlockingEvent& event, const Netlist& netlist) {
  const std::string scope = buffer_scope(netlist, channel_of(event.lane), vc_of(event.lane));
  return {
      "waiting at " + scope,
      scope,
      {FrontSource, FrontDestination, Blocked, CauseText, BlockedBySource, BlockedByDestination}};
}

}  // namespace

Focus focus_on_blocking(const BlockingEvent& event, const Netlist& netlist) {
  Focus focus{event.cycle, event.cycles, {}};
  ChannelId contested = channel_of(event.lane);
  const Terminal& holder = netlist.channels[contested].to;
  if (holder.is_block() && event.wait.cause != Cause::SourceQueue) {
    focus.rows.push_back(waiting_row(event, netlist));
    contested = netlist.output(holder.id, netlist.is_between(holder) ? 0 : event.where.port);
  }
  focus.rows.push_back(
      stream_row(contested, netlist, {Valid, Flow, Vc, Last, Source, Destination, Data}));
  focus.rows.back().title.insert(0, "for ");
  return focus;
}

Focus focus_on_ring(const std::vector<BlockingEvent>& ring, const Netlist& netlist) {
  Focus focus{ring.front().cycle, 1, {}, /*lead_in_cycles=*/24};
  for (const BlockingEvent& event : ring) focus.rows.push_back(waiting_row(event, netlist));
  return focus;
}

Focus focus_on_channel(ChannelId channel, Cycle cycle, const Netlist& netlist) {
  return {cycle,
          1,
          {stream_row(channel, netlist,
                      {Valid, Flow, Vc, Last, RouteBits, Data, User, Source, Destination})}};
}

Focus focus_on_path(const Packet& packet, const Netlist& netlist) {
  const std::vector<Field> fields{Valid, RouteBits, Data};
  Focus focus{packet.created, netlist.path_cycles + packet.flits, {}};
  focus.rows.push_back(stream_row(netlist.sources[packet.source], netlist, fields));
  for (const Hop& hop : Tracer{netlist}.path(packet.source, packet.destination)) {
    focus.rows.push_back(stream_row(netlist.output(hop.at, hop.out_port), netlist, fields));
  }
  return focus;
}

}  // namespace weft
