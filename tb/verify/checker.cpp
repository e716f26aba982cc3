#include "weft/tb/verify/checker.h"

#include <fmt/format.h>

#include "weft/tb/verify/diagnosis.h"

namespace weft {
namespace {

constexpr std::uint64_t bit_if(bool is_set, unsigned index) {
  return std::uint64_t{is_set} << index;
}

bool has_gaps(const PlannedPacket& packet) {
  return std::any_of(packet.beats.begin(), packet.beats.end(),
                     [](const Beat& beat) { return beat.gap_cycles > 0; });
}

}  // namespace

void Checker::load(const Episode& episode) {
  ledger_.load(episode);
  exits_.assign(std::size_t{ports_.outputs.size() + 1} * ports_.vcs, {});
  waits_.assign(episode.packets.size(), {});
  latest_.assign(ports_.lanes(), no_packet);
  just_ended_ = 0;
  missing_.reset();
}

bool Checker::observe(SwitchPins& pins, Cycle cycle) {
  observe_inputs(pins.inputs);
  bool has_moved = false;
  for (unsigned output = 0; output < pins.outputs.size(); ++output) {
    PortPins& port = pins.outputs[output];
    if (port.valid == 0) continue;
    const std::uint64_t vcs = transfers(ports_.outputs, port);
    tally_.stalled_outputs |= bit_if(vcs == 0, output);
    tally_.outputs_stalled_at_end |= bit_if(vcs == 0 && port.flit.is_last(), output);
    if (vcs == 0) continue;
    port.packet = receive(port.flit, output, floor_log2(vcs), cycle);
    has_moved = true;
  }
  return has_moved;
}

void Checker::observe_inputs(const std::vector<PortPins>& inputs) {
  std::uint64_t offering = 0;
  std::uint64_t ending = 0;
  for (unsigned input = 0; input < inputs.size(); ++input) {
    const PortPins& port = inputs[input];
    if (port.valid == 0) continue;
    const bool is_taken = transfers(ports_.inputs, port) != 0;
    offering |= bit_if(true, input);
    ending |= bit_if(is_taken && port.flit.is_last(), input);
    PacketIndex& latest = latest_[input * ports_.vcs + floor_log2(port.valid)];
    if (std::exchange(latest, port.packet) == port.packet) continue;
    tally_.had_drop |= ledger_.is_dropped(port.packet);
    start_wait(port.packet);
  }
  tally_.back_to_back_inputs |= offering & std::exchange(just_ended_, ending);
  tally_.had_all_inputs_at_once |= offering == low_bits(ports_.inputs.size());
}

/// A packet waits for its output from when it is offered, or its lane's last has left if later.
void Checker::start_wait(PacketIndex packet) {
  waits_[packet].packets_before =
      exit_of(ledger_[packet].output, ledger_.planned(packet).vc).packets;
}

PacketIndex Checker::receive(const Flit& seen, unsigned output, unsigned vc, Cycle cycle) {
  if (missing_) {
    const BeatPlace late = missing_->place;
    if (ledger_[late.packet].output != output || !matcher_.is_same(ledger_.flit(late), seen)) {
      return no_packet;
    }
    throw DesignFault(Check::Reordering, fmt::format("{} comes out after a later beat of its flow",
                                                     ledger_.describe(late)));
  }
  Exit& exit = exit_of(output, vc);
  PacketIndex packet = exit.open;
  if (!ledger_.is_inside(packet) ||
      !matcher_.is_same(ledger_.flit(ledger_.next_beat(packet)), seen)) {
    packet = find_next(seen, output, exit.lane);
  }
  if (packet == no_packet) packet = find_overtaker(seen, output, vc);
  if (packet == no_packet) {
    missing_ = {diagnose(seen, output, ledger_, matcher_), cycle};
    return no_packet;
  }
  const BeatPlace place = ledger_.next_beat(packet);
  if (exit.open != no_packet && exit.open != packet) {
    if (!behaviour_.may_interleave) {
      throw DesignFault(
          Check::Interleaving,
          fmt::format("{} breaks into {}", ledger_.describe(place), ledger_.describe(exit.open)));
    }
    tally_.packets_interleaved += place.beat == 0 ? 1 : 0;
  }
  check_fields(place, seen, vc);
  if (place.beat == 0) start_packet(packet, vc);
  ledger_.deliver(packet, cycle);
  exit.lane = ledger_.lane_of(packet);
  exit.open = ledger_[packet].ended == never ? packet : no_packet;
  if (exit.open == no_packet) end_packet(packet, vc);
  return packet;
}

PacketIndex Checker::find_next(const Flit& seen, unsigned output, unsigned first_lane) const {
  for (unsigned tried = 0, lane = first_lane; tried < ports_.lanes(); ++tried) {
    const PacketIndex packet = ledger_.front(lane, output);
    if (ledger_.is_inside(packet) &&
        matcher_.is_same(ledger_.flit(ledger_.next_beat(packet)), seen)) {
      return packet;
    }
    lane = lane + 1 == ports_.lanes() ? 0 : lane + 1;
  }
  return no_packet;
}

/// Packets may pass each other if the user allows it, or by leaving on different VCs.
PacketIndex Checker::find_overtaker(const Flit& seen, unsigned output, unsigned vc) {
  if (!behaviour_.may_reorder && ports_.vcs == 1) return no_packet;
  for (unsigned lane = 0; lane < ports_.lanes(); ++lane) {
    const PacketIndex front = ledger_.front(lane, output);
    for (PacketIndex packet = front; ledger_.shown(packet) > 0;
         packet = ledger_[packet].next_in_flow) {
      const BeatPlace place = ledger_.next_beat(packet);
      if (!ledger_.is_inside(packet) || !matcher_.is_same(ledger_.flit(place), seen)) continue;
      if (place.beat > 0) return packet;
      ++tally_.packets_reordered;
      for (PacketIndex passed = front; passed != packet; passed = ledger_[passed].next_in_flow) {
        waits_[passed].overtaken_on |= bit_if(!behaviour_.may_reorder, vc);
      }
      return packet;
    }
  }
  return no_packet;
}

void Checker::check_fields(BeatPlace place, const Flit& seen, unsigned vc) const {
  Flit wanted = ledger_.flit(place);
  behaviour_.rewrite(wanted, ports_, ledger_.planned(place.packet).input,
                     ledger_[place.packet].output, vc);
  const auto check = [&](Role field, unsigned word = 0) {
    if ((&wanted[field])[word] == (&seen[field])[word]) return;
    report_field(ledger_.describe(place), field, wanted, seen);
  };
  wanted[Role::First] = place.beat == 0 ? 1 : 0;
  if (ports_.outputs.has(Role::First)) check(Role::First);
  if (ports_.has_packets()) check(Role::Last);
  for (const auto& [field, rule] : behaviour_.rewrites) check(field);
  if (ports_.outputs.bits[Role::User] > 64 && behaviour_.carries(Role::User)) check(Role::User, 1);
}

void Checker::start_packet(PacketIndex packet, unsigned vc) {
  const PlannedPacket& sent = ledger_.planned(packet);
  const unsigned output = ledger_[packet].output;
  if ((waits_[packet].overtaken_on >> vc & 1) != 0) {
    throw DesignFault(Check::Reordering, fmt::format("{} comes out after a later one of its flow",
                                                     ledger_.describe(packet)));
  }
  const std::uint64_t bypasses = exit_of(output, sent.vc).packets - waits_[packet].packets_before;
  if (bypasses > tally_.worst_bypass.packets && !has_gaps(sent)) {
    tally_.worst_bypass = {bypasses, sent.input, output};
    if (!behaviour_.may_starve && bypasses > behaviour_.bypass_limit(ports_)) {
      throw DesignFault(Check::Starvation,
                        fmt::format("{} waits while {} others leave by its output",
                                    ledger_.describe(packet), bypasses));
    }
  }
  tally_rivals(packet);
}

void Checker::tally_rivals(PacketIndex packet) {
  const Ledger::Entry& entry = ledger_[packet];
  tally_.had_two_of_a_flow |= ledger_.shown(entry.next_in_flow) > 0;
  const bool is_news = (tally_.contended_outputs >> entry.output & 1) == 0 ||
                       (entry.beats > 1 && !tally_.had_rival_within_packet);
  for (unsigned lane = 0; is_news && lane < ports_.lanes(); ++lane) {
    const PacketIndex rival = ledger_.front(lane, entry.output);
    if (lane == ledger_.lane_of(packet) || rival == no_packet || latest_[lane] == no_packet ||
        latest_[lane] < rival) {
      continue;
    }
    tally_.contended_outputs |= bit_if(true, entry.output);
    tally_.had_rival_within_packet |= entry.beats > 1;
  }
}

void Checker::end_packet(PacketIndex packet, unsigned vc) {
  const PlannedPacket& sent = ledger_.planned(packet);
  const Ledger::Entry& entry = ledger_[packet];
  ++exit_of(entry.output, vc).packets;
  if (entry.next_in_lane != no_packet) start_wait(entry.next_in_lane);
  ++tally_.packets;
  tally_.outputs_reached[sent.input] |= bit_if(true, entry.output);
  tally_.vcs_used |= bit_if(true, vc);
  tally_.had_one_beat |= entry.beats == 1;
  tally_.had_packet_past_capacity |= entry.beats > behaviour_.capacity_flits;
  tally_.had_partial_beat = tally_.had_partial_beat || matcher_.is_partial(sent.beats.back().flit);
  if ((tally_.pausing_inputs >> sent.input & 1) == 0) {
    tally_.pausing_inputs |= bit_if(has_gaps(sent), sent.input);
  }
}

}  // namespace weft
