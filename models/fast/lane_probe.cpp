#include "weft/fast/lane_probe.h"

#include <algorithm>
#include <utility>

namespace weft::fast {

LaneProbe::LaneProbe(const Wiring& wiring, ProbeWiring plan, const void* patterns,
                     const Kernel& kernel)
    : kernel_(kernel),
      plan_(std::move(plan)),
      patterns_(patterns),
      pins_(wiring.flit_of.size(), 0),
      readers_(wiring.parts.size()),
      stale_words_(pins_.word_count()) {
  const std::size_t groups_in_word = 64 / kernel.lanes;
  const Tap* tap = plan_.taps.data();
  for (std::uint32_t word = 0; word < pins_.word_count(); ++word) {
    const std::size_t groups = std::min(groups_in_word, plan_.groups - word * groups_in_word);
    words_.push_back({patterns, tap, groups});
    for (const Tap* const end = end_of_taps(tap, 2 * groups); tap != end; ++tap) {
      for (const std::uint32_t offset : {tap->first, tap->second}) {
        std::vector<std::uint32_t>& readers = readers_[wiring.writer_of(offset)];
        if (readers.empty() || readers.back() != word) readers.push_back(word);
      }
    }
  }
}

const StreamPins& LaneProbe::read_all(const Program& program) {
  kernel_.probe(program, {patterns_, plan_.taps.data(), plan_.groups}, arrays_of(pins_));
  return pins_;
}

const StreamPins& LaneProbe::read_again(const Program& program, const BitVector& parts) {
  for_each_index(
      parts.words.size(), [&](std::size_t index) { return parts.words[index]; },
      [&](std::uint32_t part) {
        for (const std::uint32_t word : readers_[part]) stale_words_.set(word, true);
      });
  stale_words_.take_each(
      [&](std::uint32_t word) { kernel_.probe(program, words_[word], arrays_of(pins_, word)); });
  return pins_;
}

}  // namespace weft::fast
