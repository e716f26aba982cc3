#include "weft/waves/blocking_monitor.h"

#include "weft/topology/route.h"

namespace weft {
namespace {

bool same_packet(const std::optional<Packet>& a, const std::optional<Packet>& b) {
  return a && b ? a->id == b->id : !a && !b;
}

}  // namespace

BlockingMonitor::BlockingMonitor(const Netlist& netlist, const PacketTable& packets,
                                 std::size_t events_kept)
    : netlist_(netlist), packets_(packets), last_sent_(netlist.endpoints()), log_(events_kept) {}

void BlockingMonitor::observe(Cycle cycle, const StreamPins& pins) {
  now_ = cycle;
  fronts_.clear();
  note_owners(pins);
  for (auto& [input, residents] : buffers_) watch_buffer(input, residents, pins);
  for (auto& [channel, owner] : owners_) {
    if (netlist_.channels[channel].to.is_endpoint()) watch_sink(channel, owner, pins);
  }
  for_each_index(
      pins.word_count(), [&](std::size_t word) { return pins.transfers(word); },
      [&](ChannelId channel) { cross(channel, pins); });
}

void BlockingMonitor::finish() {
  for (auto& [input, residents] : buffers_) {
    for (Resident& resident : residents) close(resident.event);
  }
  for (auto& [channel, owner] : owners_) close(owner.gap);
}

void BlockingMonitor::note_owners(const StreamPins& pins) {
  for_each_index(
      pins.word_count(), [&](std::size_t word) { return pins.valid.words[word]; },
      [&](ChannelId channel) {
        const std::optional<Packet> packet = packets_.find(pins.tag[channel]);
        if (packet) owners_.try_emplace(channel, Owner{*packet, now_});
      });
}

void BlockingMonitor::watch_buffer(ChannelId input, std::vector<Resident>& residents,
                                   const StreamPins& pins) {
  const Resident& front = residents.front();
  const std::optional<Wait> front_wait = wait_of_front(front, pins);
  fronts_.push_back({input, front.packet, front_wait});
  for (Resident& resident : residents) {
    if (resident.head_has_left || now_ < resident.due) continue;
    const std::optional<Wait> wait =
        &resident == &front ? front_wait : Wait{Cause::BehindHead, front.packet};
    if (wait) extend(resident.event, {now_, 1, resident.packet, input, resident.where, *wait});
  }
}

std::optional<Wait> BlockingMonitor::wait_of_front(const Resident& front,
                                                   const StreamPins& pins) const {
  if (now_ < front.due) return std::nullopt;
  const auto owner = owners_.find(front.exit);
  if (owner == owners_.end()) return Wait{Cause::Unknown, {}};
  if (owner->second.packet.id != front.packet.id) {
    const bool just_won = owner->second.since == now_;
    return Wait{just_won ? Cause::LostArbitration : Cause::OutputHeld, owner->second.packet};
  }
  if (!pins.valid[front.exit] || pins.ready[front.exit]) return std::nullopt;
  const auto ahead = buffers_.find(front.exit);
  if (ahead == buffers_.end()) {
    const bool at_sink = netlist_.channels[front.exit].to.is_endpoint();
    return Wait{at_sink ? Cause::SinkStall : Cause::Unknown, {}};
  }
  const Packet& leader = ahead->second.front().packet;
  if (leader.id == front.packet.id) return Wait{Cause::DownstreamFull, {}};
  return Wait{Cause::DownstreamFull, leader};
}

void BlockingMonitor::watch_sink(ChannelId channel, Owner& owner, const StreamPins& pins) {
  if (!owner.head_has_crossed || (pins.valid[channel] && pins.ready[channel])) {
    close(owner.gap);
    return;
  }
  const Wait wait{pins.valid[channel] ? Cause::SinkStall : Cause::FlitGap, {}};
  extend(owner.gap, {now_, 1, owner.packet, channel, nearest_output(channel, owner.packet), wait});
}

void BlockingMonitor::cross(ChannelId channel, const StreamPins& pins) {
  const auto found = owners_.find(channel);
  if (found == owners_.end()) return;  // a stray flit, which the scoreboard will report
  Owner& owner = found->second;
  const Channel& ends = netlist_.channels[channel];
  const bool is_head = !owner.head_has_crossed;
  const bool is_tail = pins.last[channel];
  owner.head_has_crossed = true;

  if (is_head && ends.from.is_endpoint()) leave_source(channel, owner.packet);
  if ((is_head || is_tail) && ends.from.is_block()) leave_block(channel, owner.packet, is_tail);
  if (is_head && ends.to.is_block()) enter_block(channel, owner.packet, pins.route[channel]);
  if (is_tail) owners_.erase(found);
}

void BlockingMonitor::leave_source(ChannelId channel, const Packet& packet) {
  std::optional<Packet>& previous = last_sent_[packet.source];
  if (now_ > packet.created) {
    log_.add({packet.created, now_ - packet.created, packet, channel,
              nearest_output(channel, packet), Wait{Cause::SourceQueue, previous}});
  }
  previous = packet;
}

void BlockingMonitor::leave_block(ChannelId exit, const Packet& packet, bool is_tail) {
  const BlockId block = netlist_.channels[exit].from.id;
  for (Port port = 0; port < netlist_.type_of(block).ports(); ++port) {
    const auto buffer = buffers_.find(netlist_.blocks[block].inputs[port]);
    if (buffer == buffers_.end() || buffer->second.front().packet.id != packet.id) continue;
    std::vector<Resident>& residents = buffer->second;
    residents.front().head_has_left = true;
    close(residents.front().event);
    if (is_tail) residents.erase(residents.begin());
    if (residents.empty()) buffers_.erase(buffer);
  }
}

void BlockingMonitor::enter_block(ChannelId input, const Packet& packet, Route route) {
  const BlockId block = netlist_.channels[input].to.id;
  const BlockType& type = netlist_.type_of(block);
  const bool is_link = type.kind == BlockKind::Link;
  const Port port = is_link ? 0 : output_for(netlist_, route);
  const SwitchOutput where = is_link ? nearest_output(input, packet) : SwitchOutput{block, port};
  buffers_[input].push_back(
      {packet, netlist_.blocks[block].outputs[port], where, now_ + type.latency_cycles()});
}

/// The switch output that drives `channel`, or if a source does, the first that `packet` needs.
SwitchOutput BlockingMonitor::nearest_output(ChannelId channel, const Packet& packet) const {
  const Terminal driver = near_end(netlist_, channel);
  if (driver.is_block()) return {driver.id, driver.port};
  return {far_end(netlist_, channel).id, output_for(netlist_, header_for(packet.destination))};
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
