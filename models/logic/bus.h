#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "weft/logic/fifo.h"

namespace weft::logic {

/// The behaviour of rtl/bus.sv, where the contract stands. Its flits are the words of word.h, and
/// its masks have a bit for each port.
class Bus {
 public:
  using Word = std::uint64_t;

  Bus(unsigned ports, unsigned depth, bool is_time_division, unsigned route_bits)
      : ports_(ports),
        depth_(depth),
        is_time_division_(is_time_division),
        layout_(route_bits),
        slots_(std::size_t{ports} * depth) {}

  void reset() {
    std::fill(slots_.begin(), slots_.end(), 0);
    registers_ = {};
  }

  const FlitLayout<Word>& layout() const { return layout_; }

  /// The inverse of ready_o.
  std::uint64_t full() const { return registers_.full; }

  /// What is on the bus, for the output that its route names; 0 if nothing is.
  Word flit() {
    const Word head = fifo(sender()).head();
    const bool is_barred = is_time_division_ && !has(registers_.sending, sender()) &&
                           has(registers_.receiving, layout_.route(head));
    return is_barred ? 0 : head;
  }

  /// One clock edge. `flit_at(port)` is called for each input in `valid` that has room.
  template <class FlitAt>
  void next(std::uint64_t valid, FlitAt&& flit_at, std::uint64_t ready) {
    const unsigned from = sender();
    const Word on_bus = flit();
    const bool is_taken = on_bus != 0 && has(ready, layout_.route(on_bus));
    const std::uint64_t accepted = valid & ~full();
    for (std::uint64_t left = accepted | bit_if(is_taken, from); left != 0; left &= left - 1) {
      const auto port = static_cast<unsigned>(__builtin_ctzll(left));
      fifo(port).next(has(accepted, port) ? flit_at(port) : 0, flag_of(is_taken && port == from));
      assign(registers_.waiting, port, fifo(port).head() != 0);
      assign(registers_.full, port, any(fifo(port).full()));
    }

    const bool ends = is_taken && layout_.last(on_bus);
    if (is_time_division_) {
      if (is_taken || on_bus == 0) registers_.turn = (from + 1) % ports_;
      if (is_taken) assign(registers_.sending, from, !ends);
      if (is_taken) assign(registers_.receiving, layout_.route(on_bus), !ends);
    } else if (on_bus != 0) {
      registers_.turn = ends ? (from + 1) % ports_ : from;
      registers_.sending = bit_if(!ends, from);
    }
  }

 private:
  struct Registers {
    unsigned turn = 0;  // the slot's input; if arbitrated, the owner or else the one with priority
    std::uint64_t waiting = 0;
    std::uint64_t full = 0;
    std::uint64_t sending = 0;
    std::uint64_t receiving = 0;
  };

  static bool has(std::uint64_t mask, std::uint64_t port) { return (mask >> port & 1) != 0; }
  static std::uint64_t bit_if(bool is_set, std::uint64_t port) {
    return std::uint64_t{is_set} << port;
  }
  static void assign(std::uint64_t& mask, std::uint64_t port, bool value) {
    mask = (mask & ~bit_if(true, port)) | bit_if(value, port);
  }

  unsigned sender() const {
    const auto& [turn, waiting, is_full, sending, receiving] = registers_;
    if (is_time_division_ || sending != 0 || waiting == 0) return turn;
    const std::uint64_t from_turn = waiting >> turn << turn;
    return static_cast<unsigned>(__builtin_ctzll(from_turn != 0 ? from_turn : waiting));
  }

  Fifo<Word> fifo(unsigned port) { return {&slots_[std::size_t{port} * depth_], depth_}; }

  unsigned ports_;
  unsigned depth_;
  bool is_time_division_;
  FlitLayout<Word> layout_;
  std::vector<Word> slots_;
  Registers registers_;
};

}  // namespace weft::logic
