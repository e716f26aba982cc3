#include "weft/tb/verify/prober.h"

namespace weft {

PlannedPacket Prober::packet(unsigned input, std::uint64_t dest, unsigned beats,
                             std::uint64_t mark) const {
  Flit flit = ports_.whole_beat();
  flit[Role::Data] = mark;
  flit[Role::Dest] = dest;
  PlannedPacket planned{input, 0, 0, std::vector<Beat>(beats, {flit})};
  planned.beats.back().flit[Role::Last] = 1;
  return planned;
}

bool Prober::note_sightings(std::vector<Sighting>& seen) const {
  const std::size_t before = seen.size();
  for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
    const PortPins& pins = player_.pins.outputs[output];
    if (const std::uint64_t vcs = transfers(ports_.outputs, pins); vcs != 0) {
      seen.push_back({player_.cycle(), output, floor_log2(vcs), pins.flit});
    }
  }
  return seen.size() > before;
}

std::vector<Prober::Sighting> Prober::watch(const Episode& episode, Cycle wait_cycles) {
  constexpr Cycle settling_cycles = 8;
  std::size_t beats = 0;
  for (const PlannedPacket& planned : episode.packets) beats += planned.beats.size();
  std::vector<Sighting> seen;
  try {
    if (!std::exchange(is_idle_, false)) {
      player_.power_on({});
      player_.reset();
    }
    player_.load(episode);
    const auto is_done = [&] { return seen.size() == beats && player_.sources.are_done(); };
    for (Cycle quiet = 0;
         quiet < (is_done() ? settling_cycles : wait_cycles) && seen.size() <= beats;) {
      const std::uint64_t taken = beats_taken();
      player_.settle();
      const bool has_moved = note_sightings(seen) || beats_taken() != taken;
      quiet = has_moved || player_.sources.is_pausing(player_.cycle()) ? 0 : quiet + 1;
      if (ports_.outputs.has_credits()) player_.sinks.check();  // which counts those owed
      player_.clock();
    }
    is_idle_ = is_done();
  } catch (const DesignFault&) {
    // An assertion may only mean that the trial was illegal, and the checks will meet any other.
    if (beats == 1) seen.clear();
    has_stopped_ = true;
  }
  return seen;
}

}  // namespace weft
