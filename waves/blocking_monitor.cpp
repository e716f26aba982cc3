#include "weft/waves/blocking_monitor.h"

namespace weft {
namespace {

bool same_packet(const std::optional<Packet>& a, const std::optional<Packet>& b) {
  return a && b ? a->id == b->id : !a && !b;
}

}  // namespace

BlockingMonitor::BlockingMonitor(const Netlist& netlist, const PacketTable& packets,
                                 std::size_t events_kept)
    : netlist_(netlist),
      occupancy_(netlist, packets),
      last_sent_(netlist.endpoints()),
      log_(events_kept) {}

void BlockingMonitor::observe(Cycle cycle, const StreamPins& pins) {
  now_ = cycle;
  fronts_.clear();
  occupancy_.begin_cycle(cycle, pins);
  for (auto& [input, residents] : occupancy_.buffers) watch_buffer(input, residents, pins);
  for (auto& [lane, owner] : occupancy_.owners) {
    const ChannelId channel = channel_of(lane);
    const Channel& ends = netlist_.channels[channel];
    if (ends.to.is_endpoint()) watch_sink(channel, owner, pins);
    if (ends.from.is_endpoint() && !owner.head_has_crossed && pins.ready[channel]) {
      note_source_wait(channel, owner.packet);
    }
  }
  occupancy_.end_cycle(pins);
}

void BlockingMonitor::finish() {
  for (auto& [input, residents] : occupancy_.buffers) {
    for (Resident& resident : residents) close(resident.event);
  }
  for (auto& [lane, owner] : occupancy_.owners) close(owner.gap);
}

void BlockingMonitor::watch_buffer(LaneId input, std::vector<Resident>& residents,
                                   const StreamPins& pins) {
  const Resident& front = residents.front();
  const std::optional<Wait> front_wait = wait_of_front(input, front, pins);
  if (front.flits > 0 || now_ >= front.due) fronts_.push_back({input, front.packet, front_wait});
  for (Resident& resident : residents) {
    if (resident.head_has_left || now_ < resident.due) continue;
    const std::optional<Wait> wait =
        &resident == &front ? front_wait : Wait{Cause::BehindHead, front.packet};
    if (wait) {
      extend(resident.event, {now_, 1, resident.packet, input, resident.where, *wait});
    } else {
      close(resident.event);
    }
  }
}

std::optional<Wait> BlockingMonitor::wait_of_front(LaneId input, const Resident& front,
                                                   const StreamPins& pins) const {
  if (now_ < front.due) return std::nullopt;
  const ChannelId exit = channel_of(front.exit);
  const Occupancy::Owner* const owner = occupancy_.owner_of(front.exit);
  const bool is_owner = owner != nullptr && owner->packet.id == front.packet.id;
  if (is_owner && pins.valid[exit] && pins.vc_of(exit) == vc_of(front.exit)) {
    return pins.ready[exit] ? std::nullopt : std::optional{wait_for_room(front)};
  }
  if (front.head_has_left && front.flits == 0)
    return std::nullopt;  // its next flit is still to come
  if (owner != nullptr && !is_owner) return wait_for_owner(front, *owner);
  const BlockKind kind = netlist_.type_of(netlist_.channels[exit].from.id).kind;
  if (kind == BlockKind::Router) return wait_in_router(input, front, pins);
  if (kind == BlockKind::Bus) return wait_for_bus(front);
  return is_owner ? std::nullopt : std::optional{Wait{Cause::Unknown, {}}};
}

Wait BlockingMonitor::wait_for_owner(const Resident& front, const Occupancy::Owner& owner) const {
  if (owner.since == now_) return {Cause::LostArbitration, owner.packet};
  const bool has_vcs = netlist_.vcs > 1 && far_end(netlist_, channel_of(front.exit)).is_block();
  return {has_vcs ? Cause::NoVc : Cause::OutputHeld, owner.packet};
}

Wait BlockingMonitor::wait_for_room(const Resident& front) const {
  if (netlist_.channels[channel_of(front.exit)].to.is_endpoint()) return {Cause::SinkStall, {}};
  const std::vector<Resident>* const ahead =
      occupancy_.buffer_at(occupancy_.buffer_beyond(front.exit));
  if (ahead == nullptr || ahead->front().packet.id == front.packet.id)
    return {Cause::DownstreamFull, {}};
  return {Cause::DownstreamFull, ahead->front().packet};
}

Wait BlockingMonitor::wait_in_router(LaneId input, const Resident& front,
                                     const StreamPins& pins) const {
  if (!occupancy_.has_credit(front.exit)) return wait_for_room(front);
  const auto sender_on = [&](ChannelId channel) {
    return pins.valid[channel] ? occupancy_.owner_of(lane_of(channel, pins.vc_of(channel)))
                               : nullptr;
  };
  if (const auto* winner = sender_on(channel_of(front.exit)))
    return {Cause::LostArbitration, winner->packet};
  // The output is idle, so another VC won this input. If that then lost its output, no pin names
  // it.
  for (unsigned vc = 0; vc < netlist_.vcs; ++vc) {
    const std::vector<Resident>* const rival = occupancy_.buffer_at(lane_of(channel_of(input), vc));
    const auto* const winner =
        rival == nullptr ? nullptr : sender_on(channel_of(rival->front().exit));
    if (winner != nullptr && winner->packet.id == rival->front().packet.id) {
      return {Cause::LostArbitration, winner->packet};
    }
  }
  return {Cause::LostArbitration, {}};
}

Wait BlockingMonitor::wait_for_bus(const Resident& front) const {
  const BlockId bus = front.where.block;
  if (netlist_.type_of(bus).is_time_division) return {Cause::SlotWait, {}};
  for (unsigned port = 0; port < netlist_.type_of(bus).ports; ++port) {
    if (const auto* owner = occupancy_.owner_of(lane_of(netlist_.output(bus, port)))) {
      return wait_for_owner(front, *owner);
    }
  }
  return {Cause::Unknown, {}};
}

void BlockingMonitor::watch_sink(ChannelId channel, Occupancy::Owner& owner,
                                 const StreamPins& pins) {
  if (!owner.head_has_crossed || (pins.valid[channel] && pins.ready[channel])) {
    close(owner.gap);
    return;
  }
  const Wait wait{pins.valid[channel] ? Cause::SinkStall : Cause::FlitGap, {}};
  extend(owner.gap, {now_, 1, owner.packet, lane_of(channel),
                     occupancy_.nearest_output(channel, owner.packet), wait});
}

void BlockingMonitor::note_source_wait(ChannelId channel, const Packet& packet) {
  std::optional<Packet>& previous = last_sent_[packet.source];
  if (now_ > packet.created) {
    log_.add({packet.created, now_ - packet.created, packet, lane_of(channel),
              occupancy_.nearest_output(channel, packet), Wait{Cause::SourceQueue, previous}});
  }
  previous = packet;
}

void BlockingMonitor::extend(std::optional<BlockingEvent>& open, const BlockingEvent& this_cycle) {
  if (open && same_packet(open->wait.by, this_cycle.wait.by)) {
    ++open->cycles;
    open->wait.cause = this_cycle.wait.cause;
  } else {
    close(open);
    open = this_cycle;
  }
}

void BlockingMonitor::close(std::optional<BlockingEvent>& open) {
  if (open) log_.add(*open);
  open.reset();
}

}  // namespace weft
