#include "weft/tb/verify/episode_edits.h"

#include <algorithm>
#include <set>

namespace weft {
namespace {

using Edits = std::vector<Edit>;

/// `whole`, then half of it, and so on down to 1.
template <class Visit>
void by_halves(std::uint64_t whole, Visit visit) {
  for (; whole > 0; whole /= 2) visit(whole);
}

template <class Item>
void erase_at(std::vector<Item>& items, std::size_t index) {
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
}

/// Whatever comes after the cycles from `start` to `end` moves up to close the gap.
void cut_out(Episode& episode, Cycle start, Cycle end) {
  const auto moved = [&](Cycle cycle) {
    return cycle == never ? never : cycle - (std::clamp(cycle, start, end) - start);
  };
  for (PlannedPacket& packet : episode.packets) packet.cycle = moved(packet.cycle);
  for (Stall& stall : episode.stalls) {
    stall.cycles = moved(stall.cycle + stall.cycles) - moved(stall.cycle);
    stall.cycle = moved(stall.cycle);
  }
  const auto is_gone = [](const Stall& stall) { return stall.cycles == 0; };
  episode.stalls.erase(std::remove_if(episode.stalls.begin(), episode.stalls.end(), is_gone),
                       episode.stalls.end());
  episode.reset_cycle = moved(episode.reset_cycle);
}

Edits less_time(const Episode& episode, const Rig& /*rig*/) {
  std::set<Cycle> events{0, episode.reset_cycle};
  for (const PlannedPacket& packet : episode.packets) events.insert(packet.cycle);
  for (const Stall& stall : episode.stalls)
    events.insert({stall.cycle, stall.cycle + stall.cycles});
  events.erase(never);
  Edits edits;
  Cycle before = 0;
  for (const Cycle event : events) {
    by_halves(event - before, [&](Cycle cycles) {
      edits.emplace_back([=](Episode& edited) { cut_out(edited, event - cycles, event); });
    });
    before = event;
  }
  return edits;
}

/// The last beat stays, since only it may be partial. Later events keep their cycles, or move up.
Edits fewer_beats(const Episode& episode, const Rig& /*rig*/) {
  Edits edits;
  for (std::size_t index = 0; index < episode.packets.size(); ++index) {
    const std::size_t spare = episode.packets[index].beats.size() - 1;
    by_halves(spare, [&](std::size_t count) {
      for (const std::size_t first : std::set{std::size_t{0}, spare - count}) {
        const auto remove = [=](Episode& edited) {
          std::vector<Beat>& beats = edited.packets[index].beats;
          const auto from = beats.begin() + static_cast<std::ptrdiff_t>(first);
          const std::uint64_t dest = edited.packets[index].dest();
          beats.erase(from, from + static_cast<std::ptrdiff_t>(count));
          beats.front().gap_cycles = 0;
          beats.front().flit[Role::Dest] = dest;
        };
        edits.emplace_back(remove);
        edits.emplace_back([=](Episode& edited) {
          remove(edited);
          const Cycle start = edited.packets[index].cycle + first;
          cut_out(edited, start, start + count);
        });
      }
    });
  }
  return edits;
}

Edits shorter_gaps(const Episode& episode, const Rig& /*rig*/) {
  Edits edits;
  for (std::size_t index = 0; index < episode.packets.size(); ++index) {
    const std::vector<Beat>& beats = episode.packets[index].beats;
    for (std::size_t beat = 0; beat < beats.size(); ++beat) {
      by_halves(beats[beat].gap_cycles, [&](Cycle cycles) {
        edits.emplace_back(
            [=](Episode& edited) { edited.packets[index].beats[beat].gap_cycles -= cycles; });
      });
    }
  }
  return edits;
}

Edits shorter_stalls(const Episode& episode, const Rig& /*rig*/) {
  Edits edits;
  for (std::size_t index = 0; index < episode.stalls.size(); ++index) {
    by_halves(episode.stalls[index].cycles - 1, [&](Cycle cycles) {
      for (const Cycle delay : {Cycle{0}, cycles}) {
        edits.emplace_back([=](Episode& edited) {
          edited.stalls[index].cycles -= cycles;
          edited.stalls[index].cycle += delay;
        });
      }
    });
  }
  return edits;
}

/// Many short stalls fill a buffer as one long one would, and no single one of them can go.
Edits joined_stalls(const Episode& episode, const Rig& /*rig*/) {
  Edits edits;
  for (std::size_t index = 0; index + 1 < episode.stalls.size(); ++index) {
    const Stall first = episode.stalls[index];
    const Stall second = episode.stalls[index + 1];
    if (first.output != second.output || first.vc != second.vc || second.cycle < first.cycle)
      continue;
    const Cycle both = first.cycles + second.cycles;
    const Cycle end = second.cycle + second.cycles;
    for (const auto& [start, cycles] : {std::pair{first.cycle, end - first.cycle},
                                        {first.cycle, both},
                                        {end - std::min(end, both), both}}) {
      const Stall joined{first.output, first.vc, start, cycles};
      edits.emplace_back([=](Episode& edited) {
        edited.stalls[index] = joined;
        erase_at(edited.stalls, index + 1);
      });
    }
  }
  return edits;
}

void stall_every_output(Episode& episode, const PortMap& ports, Cycle start, Cycle cycles) {
  for (unsigned lane = 0; lane < ports.outputs.size() * ports.vcs; ++lane) {
    episode.stalls.push_back({lane / ports.vcs, lane % ports.vcs, start, cycles});
  }
}

/// A packet may matter only for the time that it takes, or for holding up others as a stall would.
Edits fewer_packets(const Episode& episode, const Rig& rig) {
  const PortMap& ports = rig.design.ports();
  Cycle busy_cycles = 0;
  for (const PlannedPacket& packet : episode.packets) busy_cycles += packet.beats.size();
  Edits edits;
  for (std::size_t index = 0; index < episode.packets.size(); ++index) {
    const Cycle start = episode.packets[index].cycle;
    const Cycle beats = episode.packets[index].beats.size();
    edits.emplace_back([=](Episode& edited) {
      erase_at(edited.packets, index);
      cut_out(edited, start, start + beats);
    });
    edits.emplace_back([=, &ports](Episode& edited) {
      erase_at(edited.packets, index);
      edited.stalls.clear();
      stall_every_output(edited, ports, 0, busy_cycles);
      for (PlannedPacket& packet : edited.packets) packet.cycle = 0;
    });
    constexpr Cycle most_tried = 8;
    for (Cycle cycles = 1; cycles <= most_tried && episode.packets.size() <= most_tried; ++cycles) {
      edits.emplace_back([=, &rig](Episode& edited) {
        erase_at(edited.packets, index);
        stall_every_output(edited, rig.design.ports(), start + rig.behaviour.least_latency_cycles,
                           cycles);
      });
    }
  }
  return edits;
}

/// Where only the number of beats matters, two packets of a lane can be one.
Edits joined_packets(const Episode& episode, const Rig& rig) {
  const Flit whole = rig.design.ports().whole_beat();
  const std::vector<PlannedPacket>& packets = episode.packets;
  Edits edits;
  for (auto first = packets.begin(); first != packets.end(); ++first) {
    const auto second = std::find_if(first + 1, packets.end(), [&](const PlannedPacket& other) {
      return other.input == first->input && other.vc == first->vc;
    });
    if (second == packets.end() ||
        first->beats.size() + second->beats.size() > rig.behaviour.max_beats)
      continue;
    edits.emplace_back([whole, keeps_user = rig.behaviour.has_user_by_packet,
                        kept = first - packets.begin(),
                        gone = second - packets.begin()](Episode& edited) {
      std::vector<Beat>& beats = edited.packets[kept].beats;
      for (const Role field : {Role::Keep, Role::Strb, Role::Last})
        beats.back().flit[field] = whole[field];
      for (Beat beat : edited.packets[gone].beats) {
        for (const Role field : {Role::Dest, Role::Id, Role::Source})
          beat.flit[field] = beats[0].flit[field];
        if (keeps_user)
          std::copy_n(&beats[0].flit[Role::User], Flit::user_words, &beat.flit[Role::User]);
        beats.push_back(beat);
      }
      erase_at(edited.packets, gone);
    });
  }
  return edits;
}

}  // namespace

const std::array<EditKind, 7> edit_kinds{less_time,     fewer_beats,    shorter_gaps,
                                         joined_stalls, shorter_stalls, joined_packets,
                                         fewer_packets};

}  // namespace weft
