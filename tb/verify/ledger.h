#pragma once

#include <string>
#include <vector>

#include "weft/tb/verify/behaviour.h"
#include "weft/tb/verify/sources.h"

namespace weft {

/// One beat of an episode.
struct BeatPlace {
  PacketIndex packet = no_packet;
  std::uint32_t beat = 0;
};

/// Where each packet of an episode should go, and how much of it has arrived.
/// A flow is the packets from one lane to one output.
class Ledger {
 public:
  struct Entry {
    unsigned output;
    std::uint32_t beats;
    std::uint32_t delivered = 0;
    PacketIndex next_in_flow = no_packet;
    PacketIndex next_in_lane = no_packet;
    Cycle ended = never;
  };

  Ledger(const PortMap& ports, const Routes& routes, const Sources& sources)
      : ports_(ports), routes_(routes), sources_(sources) {}

  /// Throws InputError if a packet has a destination that the switch is not to be sent.
  void load(const Episode& episode);

  void deliver(PacketIndex packet, Cycle cycle);

  std::size_t size() const { return entries_.size(); }
  const Entry& operator[](PacketIndex packet) const { return entries_[packet]; }
  const PlannedPacket& planned(PacketIndex packet) const { return episode_->packets[packet]; }
  const Flit& flit(BeatPlace place) const { return planned(place.packet).beats[place.beat].flit; }
  unsigned lane_of(PacketIndex packet) const {
    return planned(packet).input * ports_.vcs + planned(packet).vc;
  }

  /// The first packet of a flow that has not all arrived.
  PacketIndex front(unsigned lane, unsigned output) const {
    return fronts_[output * ports_.lanes() + lane];
  }
  std::uint32_t shown(PacketIndex packet) const {
    return packet == no_packet ? 0 : sources_.progress(packet).shown;
  }
  /// Whether the switch has a beat of this packet that has not come out.
  bool is_inside(PacketIndex packet) const {
    return packet != no_packet && shown(packet) > entries_[packet].delivered;
  }
  BeatPlace next_beat(PacketIndex packet) const { return {packet, entries_[packet].delivered}; }
  bool is_dropped(PacketIndex packet) const { return entries_[packet].output == routes_.dropped(); }

  bool is_complete() const { return packets_left_ == 0; }
  /// Of those that should come out and are inside; or else no_packet.
  PacketIndex oldest_inside() const;

  /// As "packet 3 (input 1 to output 2)", and "beat 0 of packet 3 (...)".
  std::string describe(PacketIndex packet) const;
  std::string describe(BeatPlace place) const;

 private:
  const PortMap& ports_;
  const Routes& routes_;
  const Sources& sources_;
  const Episode* episode_ = nullptr;
  std::vector<Entry> entries_;
  std::vector<PacketIndex> fronts_;  // by output and lane
  std::size_t packets_left_ = 0;
};

}  // namespace weft
