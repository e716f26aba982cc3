#pragma once

#include <array>
#include <cstddef>

#include "weft/logic/arbiter.h"
#include "weft/logic/fifo.h"

namespace weft::logic {

/// The behaviour of rtl/switch2x2.sv, where the contract stands.
/// It holds only parameters. The registers are the caller's, who zeroes them to reset.
template <class Word>
class Switch2x2 {
 public:
  static constexpr unsigned ports = 2;
  using Flag = logic::Flag<Word>;
  using Flits = std::array<Word, ports>;
  using Flags = std::array<Flag, ports>;
  using Control = std::array<Arbiter<Flag>, ports>;

  Switch2x2(unsigned depth, Flag round_robin, Word route_mask)
      : route_mask_(route_mask), round_robin_(round_robin), depth_(depth) {}

  std::size_t slot_count() const { return std::size_t{ports} * depth_; }

  /// The inverse of ready_o.
  Flags full(Word* slots) const { return {fifo(slots, 0).full(), fifo(slots, 1).full()}; }

  Flits outputs(Word* slots, const Control& arbiters) const {
    const Flits head = heads(slots);
    const auto output = [&](unsigned port) {
      const Flags grant = arbiters[port].grant(requests(head, port));
      return strip_route_bit(choose(grant[1], head[1], keep_if(grant[0], head[0])));
    };
    return {output(0), output(1)};
  }

  /// One clock edge. `stalled` is the inverse of ready_i. Returns whether a flit moved; if none
  /// did, further edges change nothing until the inputs do.
  Flag next(Word* slots, Control& arbiters, const Flits& offered, const Flags& stalled) const {
    const Flits head = heads(slots);
    const auto serve = [&](unsigned port) {
      const Flags grant = arbiters[port].grant(requests(head, port));
      const Flags sent{grant[0] && !stalled[port], grant[1] && !stalled[port]};
      const Flag done = (sent[0] && is_last(head[0])) || (sent[1] && is_last(head[1]));
      arbiters[port].next(grant, done, round_robin_);
      return sent;
    };
    const Flags sent_up = serve(0);
    const Flags sent_down = serve(1);
    const Flag upper_moves = fifo(slots, 0).next(offered[0], sent_up[0] || sent_down[0]);
    return fifo(slots, 1).next(offered[1], sent_up[1] || sent_down[1]) || upper_moves;
  }

 private:
  Fifo<Word> fifo(Word* slots, unsigned port) const { return {slots + port * depth_, depth_}; }

  Flits heads(Word* slots) const { return {fifo(slots, 0).head(), fifo(slots, 1).head()}; }

  static Flags requests(const Flits& head, unsigned output) {
    const auto wants = [&](Word flit) {
      return output == 1 ? route_top_bit(flit) : is_flit(flit) && !route_top_bit(flit);
    };
    return {wants(head[0]), wants(head[1])};
  }

  Word strip_route_bit(Word flit) const {
    return (flit & ~route_mask_) | ((flit & route_mask_) << 1 & route_mask_);
  }

  Word route_mask_;
  Flag round_robin_;
  unsigned depth_;
};

}  // namespace weft::logic
