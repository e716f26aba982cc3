#include "weft/waves/deadlock_ring.h"

#include <map>

namespace weft {
namespace {

struct Stuck {
  LaneId behind;
  Cause cause;
};

/// The buffer that must move a flit before the one at `input` can.
std::optional<Stuck> stuck_behind(LaneId input, const Occupancy& occupancy,
                                  const Netlist& netlist) {
  const Occupancy::Resident& front = occupancy.buffer_at(input)->front();
  const BlockId block = netlist.channels[channel_of(input)].to.id;
  if (front.flits == 0 || netlist.type_of(block).kind != BlockKind::Router) return std::nullopt;

  const Occupancy::Owner* const owner = occupancy.owner_of(front.exit);
  if (owner != nullptr && owner->packet.id != front.packet.id) {
    const std::optional<LaneId> holder = occupancy.feeder_of(front.exit, owner->packet);
    if (!holder) return std::nullopt;
    return Stuck{*holder, netlist.vcs > 1 ? Cause::NoVc : Cause::OutputHeld};
  }
  // Having no credit is not enough, since one may be on its way.
  const LaneId ahead = occupancy.buffer_beyond(front.exit);
  unsigned flits = 0;
  if (const auto* residents = occupancy.buffer_at(ahead)) {
    for (const Occupancy::Resident& resident : *residents) flits += resident.flits;
  }
  if (flits < netlist.depth_flits()) return std::nullopt;
  return Stuck{ahead, Cause::DownstreamFull};
}

/// A packet that stretches over several buffers is named once, where its head waits.
std::vector<BlockingEvent> describe_ring(LaneId start, const std::map<LaneId, Stuck>& stuck,
                                         const Occupancy& occupancy, Cycle cycle) {
  std::vector<BlockingEvent> ring;
  LaneId input = start;
  do {
    const Stuck& link = stuck.at(input);
    const Occupancy::Resident& front = occupancy.buffer_at(input)->front();
    const Packet& by = occupancy.buffer_at(link.behind)->front().packet;
    if (by.id != front.packet.id)
      ring.push_back({cycle, 0, front.packet, input, front.where, {link.cause, by}});
    input = link.behind;
  } while (input != start);
  return ring;
}

}  // namespace

std::vector<BlockingEvent> find_deadlock_ring(const Occupancy& occupancy, const Netlist& netlist,
                                              Cycle cycle) {
  std::map<LaneId, Stuck> stuck;
  for (const auto& [input, residents] : occupancy.buffers) {
    if (const auto link = stuck_behind(input, occupancy, netlist)) stuck.emplace(input, *link);
  }
  // Each buffer is stuck behind one other, so a walk either ends or meets itself.
  std::map<LaneId, LaneId> walked_from;
  for (const auto& [start, link] : stuck) {
    LaneId input = start;
    while (stuck.count(input) != 0 && walked_from.emplace(input, start).second) {
      input = stuck.at(input).behind;
    }
    const auto met = walked_from.find(input);
    if (met != walked_from.end() && met->second == start)
      return describe_ring(input, stuck, occupancy, cycle);
  }
  return {};
}

}  // namespace weft
