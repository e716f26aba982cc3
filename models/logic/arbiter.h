#pragma once

#include <array>

namespace weft::logic {

/// The twin of rtl/arbiter.sv. All-zero bytes are its reset state.
template <class Flag>
class Arbiter {
 public:
  using Pair = std::array<Flag, 2>;

  Pair grant(const Pair& request) const {
    const Flag first_is_barred = favours_second_ && (locked_ || request[1]);
    const Flag second_is_barred = !favours_second_ && (locked_ || request[0]);
    return {request[0] && !first_is_barred, request[1] && !second_is_barred};
  }

  /// One clock edge. `done` says that the granted packet's last flit leaves.
  void next(const Pair& granted, Flag done, Flag round_robin) {
    const Flag owner_is_second = granted[1] || (favours_second_ && !granted[0]);
    favours_second_ = (owner_is_second && !done) || (granted[0] && done && round_robin);
    locked_ = (locked_ || granted[0] || granted[1]) && !done;
  }

 private:
  Flag locked_{};
  Flag favours_second_{};  // names the owner while locked, and otherwise the winner of a tie
};

}  // namespace weft::logic
