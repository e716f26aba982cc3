#include "weft/waves/occupancy.h"

namespace weft {

void Occupancy::begin_cycle(Cycle cycle, const StreamPins& pins) {
  for_each_index(
      pins.word_count(), [&](std::size_t word) { return pins.valid.words[word]; },
      [&](ChannelId channel) {
        const std::optional<Packet> packet = packets_.find(pins.tag[channel]);
        if (!packet) return;  // a stray flit, which the scoreboard will report
        const LaneId lane = lane_of(channel, pins.vc_of(channel));
        const Owner& owner = owners.try_emplace(lane, Owner{*packet, cycle}).first->second;
        const bool enters = pins.ready[channel] && netlist_.channels[channel].to.is_block();
        if (enters && !owner.head_has_crossed)
          enter_block(lane, *packet, pins.route[channel], cycle);
      });
}

// A channel into a block comes before those out of it wherever a flit can cross both in one cycle.
void Occupancy::end_cycle(const StreamPins& pins) {
  for_each_index(
      pins.word_count(), [&](std::size_t word) { return pins.transfers(word); },
      [&](ChannelId channel) {
        const LaneId lane = lane_of(channel, pins.vc_of(channel));
        const auto owner = owners.find(lane);
        if (owner == owners.end()) return;
        if (netlist_.has_credits(channel)) ++credits_owed_[lane];
        if (const auto buffer = buffers.find(lane); buffer != buffers.end())
          ++buffer->second.back().flits;
        if (const std::optional<LaneId> input = feeder_of(lane, owner->second.packet)) {
          leave_block(*input, pins.last[channel]);
        }
        owner->second.head_has_crossed = true;
        if (pins.last[channel]) owners.erase(owner);
      });
  if (!pins.has_credits()) return;
  for (auto owed = credits_owed_.begin(); owed != credits_owed_.end();) {
    owed->second -= pins.credit[channel_of(owed->first)] >> vc_of(owed->first) & 1;
    owed = owed->second == 0 ? credits_owed_.erase(owed) : std::next(owed);
  }
}

const Occupancy::Owner* Occupancy::owner_of(LaneId lane) const {
  const auto found = owners.find(lane);
  return found == owners.end() ? nullptr : &found->second;
}

const std::vector<Occupancy::Resident>* Occupancy::buffer_at(LaneId input) const {
  const auto found = buffers.find(input);
  return found == buffers.end() ? nullptr : &found->second;
}

std::optional<LaneId> Occupancy::feeder_of(LaneId exit, const Packet& packet) const {
  const Terminal& driver = netlist_.channels[channel_of(exit)].from;
  const auto found = inputs_.find({packet.id, driver.id});
  if (!driver.is_block() || found == inputs_.end()) return std::nullopt;
  return found->second;
}

LaneId Occupancy::buffer_beyond(LaneId exit) const {
  const Terminal& to = netlist_.channels[channel_of(exit)].to;
  const bool has_link = to.is_block() && netlist_.type_of(to.id).kind == BlockKind::CreditLink;
  return has_link ? lane_of(netlist_.output(to.id, 0), vc_of(exit)) : exit;
}

bool Occupancy::has_credit(LaneId exit) const {
  const auto owed = credits_owed_.find(exit);
  return owed == credits_owed_.end() || owed->second < netlist_.depth_flits();
}

SwitchOutput Occupancy::nearest_output(ChannelId channel, const Packet& packet) const {
  const Terminal driver = near_end(netlist_, channel);
  if (driver.is_block()) return {driver.id, driver.port};
  const Hop first = tracer_.first_hop(packet.source, packet.destination);
  return {first.at, first.out_port};
}

void Occupancy::enter_block(LaneId input, const Packet& packet, Route route, Cycle cycle) {
  const Terminal& at = netlist_.channels[channel_of(input)].to;
  const BlockType& type = netlist_.type_of(at.id);
  Resident resident{packet, 0, {}, cycle + type.latency_cycles()};
  if (type.is_switch()) {
    // By the packet's own header where a switch does not change it, since faulty RTL might.
    const bool strips = type.kind == BlockKind::Switch2x2;
    const Hop hop =
        tracer_.decide(at, vc_of(input) % netlist_.vcs,
                       strips ? route : header_for(netlist_, packet.source, packet.destination));
    resident.exit = lane_of(netlist_.output(at.id, hop.out_port), hop.out_vc);
    resident.where = {at.id, hop.out_port};
  } else {
    resident.exit = lane_of(netlist_.output(at.id, 0), vc_of(input));
    resident.where = nearest_output(channel_of(input), packet);
  }
  buffers[input].push_back(resident);
  inputs_[{packet.id, at.id}] = input;
}

void Occupancy::leave_block(LaneId input, bool is_tail) {
  const auto buffer = buffers.find(input);
  if (buffer == buffers.end()) return;
  std::vector<Resident>& residents = buffer->second;
  residents.front().head_has_left = true;
  --residents.front().flits;
  if (!is_tail) return;
  inputs_.erase({residents.front().packet.id, netlist_.channels[channel_of(input)].to.id});
  residents.erase(residents.begin());
  if (residents.empty()) buffers.erase(buffer);
}

}  // namespace weft
