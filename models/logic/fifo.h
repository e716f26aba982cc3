#pragma once

#include "weft/logic/word.h"

namespace weft::logic {

/// The twin of rtl/fifo.sv, over slots that the caller owns and zeroes to reset.
/// It is a shift register with its oldest flit in slot 0, since lanes cannot each index a ring.
template <class Word>
class Fifo {
 public:
  using Flag = FlagOf<Word>;

  Fifo(Word* slots, unsigned depth) : slots_(slots), depth_(depth) {}

  Word head() const { return slots_[0]; }
  Flag full() const { return is_flit(slots_[depth_ - 1]); }

  /// One clock edge. A full FIFO refuses the offer, even in a cycle in which it pops.
  void next(Word offered, Flag pop) {
    Word arriving = drop_if(full(), offered);
    Word here = slots_[0];
    for (unsigned slot = 0; slot + 1 < depth_; ++slot) {
      const Word behind = slots_[slot + 1];
      slots_[slot] = fill_if_free(choose(pop, behind, here), arriving);
      // A deep FIFO costs only as much as it holds. The test is not worth making more often.
      if (slot % 4 == 3 && !any(is_flit(here))) return;
      here = behind;
    }
    slots_[depth_ - 1] = fill_if_free(drop_if(pop, here), arriving);
  }

 private:
  /// The first free slot takes the arriving flit, which leaves none for the slots behind it.
  static Word fill_if_free(Word slot, Word& arriving) {
    const Flag taken = is_flit(slot);
    const Word filled = choose(taken, slot, arriving);
    arriving = keep_if(taken, arriving);
    return filled;
  }

  Word* slots_;
  unsigned depth_;
};

}  // namespace weft::logic
