#include "weft/tb/verify/sources.h"

#include <fmt/format.h>

#include <algorithm>

namespace weft {
namespace {

constexpr Cycle most_hold_cycles = 32;

}  // namespace

Sources::Sources(const PortMap& ports, const Routes* routes, std::vector<PortPins>& pins)
    : ports_(ports), routes_(routes), pins_(pins) {
  for (unsigned input = 0; input < ports.inputs.size(); ++input) {
    must_see_ready_ |= handshake_of(input) == Handshake::ReadyFirst;
  }
  reset();
}

void Sources::reset() {
  Lane fresh;
  fresh.credits = ports_.inputs.credits;
  lanes_.assign(ports_.lanes(), fresh);
  inputs_.assign(ports_.inputs.size(), {});
  for (unsigned input = 0; input < pins_.size(); ++input) {
    pins_[input] = {};
    if (routes_ != nullptr && !routes_->of_input(input).empty()) {
      pins_[input].flit[Role::Dest] = routes_->of_input(input).begin()->first;
    }
  }
}

void Sources::load(const Episode& episode) {
  episode_ = &episode;
  progress_.assign(episode.packets.size(), {});
  beats_left_ = beats_taken_ = 0;
  is_stopped_ = false;
  for (Lane& lane : lanes_) lane = {{}, 0, 0, never, lane.credits};
  for (PacketIndex index = 0; index < episode.packets.size(); ++index) {
    const PlannedPacket& packet = episode.packets[index];
    Lane& lane = lane_of(packet.input, packet.vc);
    if (lane.packets.empty()) lane.due = packet.cycle;
    lane.packets.push_back(index);
    beats_left_ += packet.beats.size();
  }
}

/// With credits, every offer is taken.
Handshake Sources::handshake_of(unsigned input) const {
  return ports_.inputs.has_credits() ? Handshake::Loose : ports_.inputs.ports[input].handshake;
}

void Sources::take_off_for_ready() {
  for (unsigned input = 0; input < pins_.size(); ++input) {
    if (handshake_of(input) == Handshake::ReadyFirst || !inputs_[input].is_offering) go_idle(input);
  }
}

void Sources::drive(Cycle cycle) {
  const unsigned vcs = ports_.vcs;
  for (unsigned input = 0; input < pins_.size(); ++input) {
    Input& state = inputs_[input];
    if (state.is_offering && cycle < state.withdraw_at) continue;
    // An offer that is withdrawn makes way for the other VCs, or for an idle cycle.
    const unsigned choices = state.is_offering ? vcs - 1 : vcs;
    if (state.is_offering) state.hold_cycles = std::min(state.hold_cycles + 1, most_hold_cycles);
    unsigned vc = state.vc;
    unsigned tried = 0;
    for (; tried < choices; ++tried) {
      vc = vc + 1 == vcs ? 0 : vc + 1;
      if (may_offer(input, vc, cycle)) break;
    }
    tried < choices ? offer(input, vc, cycle) : go_idle(input);
  }
}

bool Sources::may_offer(unsigned input, unsigned vc, Cycle cycle) {
  const Lane& lane = lane_of(input, vc);
  if (cycle < lane.due || (is_stopped_ && lane.beat == 0)) return false;
  if (ports_.inputs.has_credits()) return lane.credits > 0;
  switch (handshake_of(input)) {
    // An offer that stays would block the VCs that it shares the port with, so packets take turns.
    case Handshake::Axi: return lane.beat > 0 || lane_of(input, inputs_[input].vc).beat == 0;
    case Handshake::ReadyFirst: return (pins_[input].flow >> vc & 1) != 0;
    case Handshake::Loose: break;
  }
  return true;
}

void Sources::offer(unsigned input, unsigned vc, Cycle cycle) {
  const Lane& lane = lane_of(input, vc);
  const PacketIndex packet = lane.packet();
  const bool stays = handshake_of(input) == Handshake::Axi;
  const bool withdraws = !stays && (episode_->withdraws || ports_.vcs > 1);
  const Cycle hold_cycles = inputs_[input].hold_cycles;
  inputs_[input] = {vc, withdraws ? cycle + hold_cycles : never, true, hold_cycles};
  pins_[input].valid = std::uint64_t{1} << vc;
  pins_[input].flit = episode_->packets[packet].beats[lane.beat].flit;
  pins_[input].flit[Role::First] = lane.beat == 0 ? 1 : 0;
  pins_[input].packet = packet;
  progress_[packet].first_offered = std::min(progress_[packet].first_offered, cycle);
  if (stays) progress_[packet].shown = lane.beat + 1;
}

void Sources::go_idle(unsigned input) {
  PortPins& pins = pins_[input];
  inputs_[input].is_offering = false;
  if (std::exchange(pins.valid, 0) == 0) return;
  pins.packet = no_packet;
  const std::uint64_t dest = pins.flit[Role::Dest];
  for (std::uint64_t& word : pins.flit.words) word = ~word;
  pins.flit[Role::Dest] = dest;
  if (routes_ == nullptr) return;
  const Routes::Table& legal = routes_->of_input(input);
  pins.flit[Role::Dest] =
      dest == legal.begin()->first ? legal.rbegin()->first : legal.begin()->first;
}

void Sources::advance(Cycle cycle) {
  for (unsigned input = 0; input < pins_.size(); ++input) {
    if (transfers(ports_.inputs, pins_[input]) != 0) {
      inputs_[input] = {inputs_[input].vc};
      pass_beat(lane_of(input, inputs_[input].vc), cycle);
    } else if (lane_of(input, inputs_[input].vc).due <= cycle) {
      inputs_ever_refused_ |= std::uint64_t{1} << input;
    }
    if (ports_.inputs.has_credits()) count_credits(input);
  }
}

void Sources::pass_beat(Lane& lane, Cycle cycle) {
  const std::vector<Beat>& beats = episode_->packets[lane.packet()].beats;
  --beats_left_;
  ++beats_taken_;
  progress_[lane.packet()].shown = ++lane.beat;
  if (lane.beat < beats.size()) {
    lane.due = cycle + 1 + beats[lane.beat].gap_cycles;
    return;
  }
  lane.beat = 0;
  ++lane.next;
  lane.due = lane.packet() == no_packet ? never : episode_->packets[lane.packet()].cycle;
}

void Sources::count_credits(unsigned input) {
  for_each_bit(pins_[input].valid, [&](unsigned vc) { --lane_of(input, vc).credits; });
  for_each_bit(pins_[input].flow & low_bits(ports_.vcs),
               [&](unsigned vc) { ++lane_of(input, vc).credits; });
}

void Sources::check() const {
  for (unsigned lane = 0; ports_.inputs.has_credits() && lane < lanes_.size(); ++lane) {
    if (lanes_[lane].credits <= ports_.inputs.credits) continue;
    throw DesignFault(Check::Handshake,
                      fmt::format("input {} returns a credit for VC {}, which is owed none",
                                  lane / ports_.vcs, lane % ports_.vcs));
  }
}

std::optional<unsigned> Sources::lane_owed_credits() const {
  for (unsigned lane = 0; lane < lanes_.size(); ++lane) {
    if (lanes_[lane].credits < ports_.inputs.credits) return lane;
  }
  return std::nullopt;
}

bool Sources::is_within_a_packet() const {
  return std::any_of(lanes_.begin(), lanes_.end(), [](const Lane& lane) { return lane.beat > 0; });
}

bool Sources::is_pausing(Cycle cycle) const {
  return std::any_of(lanes_.begin(), lanes_.end(),
                     [&](const Lane& lane) { return lane.beat > 0 && cycle < lane.due; });
}

PacketIndex Sources::refused_packet(Cycle cycle) const {
  PacketIndex oldest = no_packet;
  for (const Lane& lane : lanes_) {
    if (lane.due <= cycle) oldest = std::min(oldest, lane.packet());
  }
  return oldest;
}

}  // namespace weft
