#include "weft/tb/verify/ledger.h"

#include <fmt/format.h>

namespace weft {

void Ledger::load(const Episode& episode) {
  episode_ = &episode;
  entries_.resize(episode.packets.size());
  fronts_.assign(std::size_t{routes_.dropped() + 1} * ports_.lanes(), no_packet);
  packets_left_ = 0;
  std::vector<PacketIndex> lane_fronts(ports_.lanes(), no_packet);
  for (auto index = static_cast<PacketIndex>(size()); index-- > 0;) {
    const PlannedPacket& packet = planned(index);
    const Routes::Table& routes = routes_.of_input(packet.input);
    const auto route = routes.find(packet.dest());
    if (route == routes.end()) {
      throw InputError(fmt::format("destination {} leads nowhere from input {}; see --routes",
                                   packet.dest(), packet.input));
    }
    const unsigned lane = lane_of(index);
    entries_[index] = {route->second, static_cast<std::uint32_t>(packet.beats.size()), 0,
                       std::exchange(fronts_[route->second * ports_.lanes() + lane], index),
                       lane_fronts[lane]};
    if (is_dropped(index)) continue;
    lane_fronts[lane] = index;
    ++packets_left_;
  }
}

void Ledger::deliver(PacketIndex packet, Cycle cycle) {
  Entry& entry = entries_[packet];
  if (++entry.delivered < entry.beats) return;
  entry.ended = cycle;
  --packets_left_;
  PacketIndex& first = fronts_[entry.output * ports_.lanes() + lane_of(packet)];
  while (first != no_packet && entries_[first].ended != never) first = entries_[first].next_in_flow;
}

PacketIndex Ledger::oldest_inside() const {
  PacketIndex oldest = no_packet;
  for (std::size_t flow = 0; flow < std::size_t{routes_.dropped()} * ports_.lanes(); ++flow) {
    if (is_inside(fronts_[flow])) oldest = std::min(oldest, fronts_[flow]);
  }
  return oldest;
}

std::string Ledger::describe(PacketIndex packet) const {
  const PlannedPacket& sent = planned(packet);
  return fmt::format("packet {} (input {}{} to {})", packet, sent.input,
                     ports_.vcs > 1 ? fmt::format(" VC {}", sent.vc) : "",
                     is_dropped(packet) ? fmt::format("unmapped destination {}", sent.dest())
                                        : fmt::format("output {}", entries_[packet].output));
}

std::string Ledger::describe(BeatPlace place) const {
  if (entries_[place.packet].beats == 1) return describe(place.packet);
  return fmt::format("beat {} of {}", place.beat, describe(place.packet));
}

}  // namespace weft
