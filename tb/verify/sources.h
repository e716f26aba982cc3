#pragma once

#include <cstdint>
#include <vector>

#include "weft/tb/verify/dut.h"
#include "weft/tb/verify/routes.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// Offers an episode's packets to the inputs of a switch, by each input's handshake.
/// An idle input carries junk, so that a switch that ignores `valid` shows it.
class Sources {
 public:
  struct Progress {
    /// The beats that the switch has been given for good. Where an offer cannot be withdrawn, one
    /// may come out before it is taken.
    std::uint32_t shown = 0;
    Cycle first_offered = never;
  };

  /// The junk destinations are from `routes`, if there are any.
  Sources(const PortMap& ports, const Routes* routes, std::vector<PortPins>& pins);

  void reset();
  void load(const Episode& episode);

  /// Whether drive() needs to see `ready` in the same cycle, with the offers taken off.
  bool must_see_ready() const { return must_see_ready_; }
  void take_off_for_ready();

  void drive(Cycle cycle);
  /// Once the pins have settled.
  void advance(Cycle cycle);
  /// After that. A credit that was never owed throws DesignFault.
  void check() const;

  /// Packets that have started still finish.
  void stop() { is_stopped_ = true; }

  bool are_done() const { return beats_left_ == 0; }
  std::uint64_t beats_taken() const { return beats_taken_; }
  /// A bit for each input that has ever kept a beat waiting.
  std::uint64_t inputs_ever_refused() const { return inputs_ever_refused_; }
  std::uint32_t next_beat(unsigned lane) const { return lanes_[lane].beat; }
  /// One that has fewer than it started with.
  std::optional<unsigned> lane_owed_credits() const;
  bool is_within_a_packet() const;
  /// Whether a packet is held up by a gap of its own.
  bool is_pausing(Cycle cycle) const;
  /// A packet that has a beat to give and cannot, or else no_packet.
  PacketIndex refused_packet(Cycle cycle) const;

  const Progress& progress(PacketIndex packet) const { return progress_[packet]; }

 private:
  struct Lane {
    PacketIndex packet() const { return next < packets.size() ? packets[next] : no_packet; }

    std::vector<PacketIndex> packets;
    std::size_t next = 0;
    std::uint32_t beat = 0;
    Cycle due = never;
    unsigned credits = 0;
  };
  struct Input {
    unsigned vc = 0;  // of the latest offer
    Cycle withdraw_at = never;
    bool is_offering = false;
    Cycle hold_cycles = 1;  // before an offer is withdrawn; it grows, for a switch that is slow
  };

  Lane& lane_of(unsigned input, unsigned vc) { return lanes_[input * ports_.vcs + vc]; }
  Handshake handshake_of(unsigned input) const;
  bool may_offer(unsigned input, unsigned vc, Cycle cycle);
  void offer(unsigned input, unsigned vc, Cycle cycle);
  void go_idle(unsigned input);
  void pass_beat(Lane& lane, Cycle cycle);
  void count_credits(unsigned input);

  const PortMap& ports_;
  const Routes* routes_;
  std::vector<PortPins>& pins_;
  const Episode* episode_ = nullptr;
  std::vector<Lane> lanes_;
  std::vector<Input> inputs_;
  std::vector<Progress> progress_;
  std::uint64_t beats_left_ = 0;
  std::uint64_t beats_taken_ = 0;
  std::uint64_t inputs_ever_refused_ = 0;
  bool must_see_ready_ = false;
  bool is_stopped_ = false;
};

}  // namespace weft
