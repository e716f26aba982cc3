#pragma once

#include "weft/logic/word.h"

namespace weft::logic {

/// The twin of rtl/fifo.sv, over slots that the caller owns and zeroes to reset.
/// It is a shift register with its oldest flit in slot 0, since lanes cannot each index a ring.
template <class Word>
class Fifo {
 public:
  using Flag = logic::Flag<Word>;

  Fifo(Word* slots, unsigned depth) : slots_(slots), depth_(depth) {}

  Word head() const { return slots_[0]; }
  Flag full() const { return is_flit(slots_[depth_ - 1]); }

  /// One clock edge. `pop` needs a head. A full FIFO refuses the offer, even as it pops.
  /// Returns whether a flit came or went.
  Flag next(Word offered, Flag pop) {
    const Flag moves = pop || (is_flit(offered) && !full());
    // The offer goes into the first free slot, and then a pop moves all of them forward.
    Flag ahead_is_taken = is_flit(slots_[0]);
    Word ahead = choose(ahead_is_taken, slots_[0], offered);
    unsigned slot = 1;
    for (; slot < depth_; ++slot) {
      // A deep FIFO costs only as much as it holds. The test is not worth making more often.
      if (slot % 8 == 0 && !any(ahead_is_taken)) break;
      const Flag is_taken = is_flit(slots_[slot]);
      const Word here = choose(is_taken, slots_[slot], keep_if(ahead_is_taken, offered));
      slots_[slot - 1] = choose(pop, here, ahead);
      ahead_is_taken = is_taken;
      ahead = here;
    }
    slots_[slot - 1] = drop_if(pop, ahead);
    return moves;
  }

 private:
  Word* slots_;
  unsigned depth_;
};

}  // namespace weft::logic
