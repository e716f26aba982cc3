#pragma once

#include <cstdint>
#include <vector>

#include "weft/engine/stream_pins.h"
#include "weft/fast/wiring.h"

namespace weft::fast {

inline PinArrays arrays_of(StreamPins& pins, std::size_t first_word = 0) {
  return {&pins.valid.words[first_word], &pins.ready.words[first_word],
          &pins.last.words[first_word], &pins.route[64 * first_word], &pins.tag[64 * first_word]};
}

/// Reads the pins of every channel from the wires.
class LaneProbe {
 public:
  /// `patterns` are the plan's, widened to lanes. The kernel must outlive it.
  LaneProbe(const Wiring& wiring, ProbeWiring plan, const void* patterns, const Kernel& kernel);

  const StreamPins& read_all(const Program& program);

  /// If only those parts can have changed their wires since the last reading.
  const StreamPins& read_again(const Program& program, const BitVector& parts);

 private:
  const Kernel& kernel_;
  ProbeWiring plan_;
  const void* patterns_;
  StreamPins pins_;
  std::vector<Probe> words_;                         // of 64 channels each
  std::vector<std::vector<std::uint32_t>> readers_;  // by part: the words that read its wires
  BitVector stale_words_;
};

}  // namespace weft::fast
