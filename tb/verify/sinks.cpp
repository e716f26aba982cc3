#include "weft/tb/verify/sinks.h"

#include <fmt/format.h>

#include <algorithm>

namespace weft {
namespace {

[[noreturn]] void report(unsigned output, const std::string& what) {
  throw DesignFault(Check::Handshake, fmt::format("output {} {}", output, what));
}

}  // namespace

void Sinks::reset() {
  lanes_.assign(std::size_t{ports_.outputs.size()} * ports_.vcs, {});
  waiting_.assign(ports_.outputs.size(), {});
  std::fill(pins_.begin(), pins_.end(), PortPins{});
}

void Sinks::load(const Episode& episode) {
  release();
  stalls_ = episode.stalls;
  std::sort(stalls_.begin(), stalls_.end(),
            [](const Stall& a, const Stall& b) { return a.cycle > b.cycle; });
  are_lazy_ = episode.has_lazy_sinks;
}

void Sinks::release() {
  stalls_.clear();
  last_stall_end_ = 0;
  for (Lane& lane : lanes_) lane.stall_end = 0;
}

void Sinks::drive(Cycle cycle) {
  for (; !stalls_.empty() && stalls_.back().cycle <= cycle; stalls_.pop_back()) {
    const Stall& stall = stalls_.back();
    Cycle& end = lane_of(stall.output, stall.vc).stall_end;
    end = std::max(end, stall.cycle + stall.cycles);
    last_stall_end_ = std::max(last_stall_end_, end);
  }
  for (unsigned output = 0; output < pins_.size(); ++output) {
    std::uint64_t flow = 0;
    for (unsigned vc = 0; vc < ports_.vcs; ++vc) {
      flow |= std::uint64_t{cycle >= lane_of(output, vc).stall_end} << vc;
    }
    if (ports_.outputs.has_credits()) {
      flow = return_credits(output, flow, cycle);
    } else if (are_lazy_ && ports_.outputs.ports[output].handshake == Handshake::Axi) {
      flow &= waiting_[output].valid;
    }
    pins_[output].flow = flow;
    pins_[output].packet = no_packet;
  }
}

std::uint64_t Sinks::return_credits(unsigned output, std::uint64_t unstalled, Cycle cycle) {
  const bool takes_turns = ports_.outputs.ports[output].flow.is_numbered();
  std::uint64_t credits = 0;
  for (unsigned turn = 0; turn < ports_.vcs && (credits == 0 || !takes_turns); ++turn) {
    const auto vc = static_cast<unsigned>((cycle + turn) % ports_.vcs);
    unsigned& owed = lane_of(output, vc).credits_owed;
    if (owed == 0 || (unstalled >> vc & 1) == 0) continue;
    --owed;
    credits |= std::uint64_t{1} << vc;
  }
  return credits;
}

void Sinks::check() {
  for (unsigned output = 0; output < pins_.size(); ++output) {
    const PortPins& pins = pins_[output];
    Waiting& waiting = waiting_[output];
    if (waiting.valid != 0) check_offer_stayed(output);
    const std::uint64_t taken = transfers(ports_.outputs, pins);
    if (taken != 0) check_transfer(output, taken);
    waiting.valid = 0;
    if (taken != 0 || pins.valid == 0) continue;
    const Handshake handshake = ports_.outputs.ports[output].handshake;
    if (handshake == Handshake::ReadyFirst) report(output, "is valid while it is not ready");
    if (handshake == Handshake::Axi) waiting = {pins.valid, pins.flit};
  }
}

void Sinks::check_offer_stayed(unsigned output) const {
  const PortPins& pins = pins_[output];
  const Waiting& before = waiting_[output];
  if (pins.valid != before.valid) report(output, "drops valid before its beat is taken");
  if (pins.flit.words == before.flit.words) return;
  for (const auto& [name, field] : role_names) {
    if (!is_field(field) || hex_of(pins.flit, field) == hex_of(before.flit, field)) continue;
    report(output, fmt::format("changes {} from {} to {} before its beat is taken", name,
                               hex_of(before.flit, field), hex_of(pins.flit, field)));
  }
}

void Sinks::check_transfer(unsigned output, std::uint64_t vcs) {
  const unsigned vc = floor_log2(vcs);
  if (!is_power_of_two(vcs)) report(output, "passes a beat on two VCs at once");
  if (vc >= ports_.vcs) report(output, fmt::format("uses VC {}, and there is no such VC", vc));
  if (ports_.outputs.has_credits() && ++lane_of(output, vc).credits_owed > ports_.outputs.credits) {
    report(output, fmt::format("sends a beat on VC {} with no credit", vc));
  }
}

}  // namespace weft
