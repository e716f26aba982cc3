#pragma once

#include <array>
#include <cstddef>

#include "weft/logic/fifo.h"

namespace weft::logic {

/// The behaviour of rtl/link.sv with 1 or more stages; with none, a link is only a channel.
/// Its interface is that of Switch2x2.
template <class Word>
class Link {
 public:
  static constexpr unsigned ports = 1;
  using Flag = logic::Flag<Word>;
  using Flits = std::array<Word, ports>;
  using Flags = std::array<Flag, ports>;
  struct Control {};

  explicit Link(unsigned stages) : stages_(stages) {}

  std::size_t slot_count() const { return std::size_t{stage_depth} * stages_; }

  Flags full(Word* slots) const { return {stage(slots, 0).full()}; }

  Flits outputs(Word* slots, const Control& /*none*/) const {
    return {stage(slots, stages_ - 1).head()};
  }

  Flag next(Word* slots, Control& /*none*/, const Flits& offered, const Flags& stalled) const {
    Word arriving = offered[0];
    Flag moves{};
    for (unsigned index = 0; index < stages_; ++index) {
      const Flag blocked = index + 1 < stages_ ? stage(slots, index + 1).full() : stalled[0];
      const Word leaving = stage(slots, index).head();
      moves = stage(slots, index).next(arriving, is_flit(leaving) && !blocked) || moves;
      arriving = leaving;
    }
    return moves;
  }

 private:
  static constexpr unsigned stage_depth = 2;

  static Fifo<Word> stage(Word* slots, unsigned index) {
    return {slots + index * stage_depth, stage_depth};
  }

  unsigned stages_;
};

}  // namespace weft::logic
