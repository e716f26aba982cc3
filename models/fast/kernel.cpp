#include "weft/fast/kernel.h"

#include "weft/fast/lanes.h"
#include "weft/logic/link.h"
#include "weft/logic/switch2x2.h"

namespace weft::fast {
namespace {

using HWY_NAMESPACE::Lanes;

/// Reads one port of a group after another from the wires.
template <class Lane>
class WireReader {
 public:
  using Word = Lanes<Lane>;

  WireReader(const void* wires, const void* patterns, const Tap* taps)
      : wires_(static_cast<const Lane*>(wires)),
        patterns_(static_cast<const Lane*>(patterns)),
        tap_(taps) {}

  Word read() {
    Word word = draw(*tap_);
    while (HWY_UNLIKELY(tap_++->more_follow)) word = word | draw(*tap_);
    return word;
  }

  /// A std::array of Words or Flags, one for each port.
  template <class Ports>
  Ports read_ports() {
    if constexpr (std::tuple_size_v<Ports> == 1) {
      return {{{read()}}};
    } else {
      return {{{read()}, {read()}}};
    }
  }

 private:
  Word draw(const Tap& tap) const {
    const auto pattern = [&](std::size_t row) {
      return Word::load(patterns_ + tap.pattern + row * Word::count);
    };
    const Word indices = pattern(0);
    return (Word::load(wires_ + tap.first).permuted(indices) & pattern(1)) |
           (Word::load(wires_ + tap.second).permuted(indices) & pattern(2));
  }

  const Lane* wires_;
  const Lane* patterns_;
  const Tap* tap_;
};

/// Gathers a word of pins from the wires: a group's "full", and then a group's flits, in turn.
template <class Lane>
struct PinWord {
  using Word = Lanes<Lane>;

  /// The group's first stream is `first` in `pins`, and `bit` in this word.
  void read_group(WireReader<Lane>& reader, const logic::FlitLayout<Lane>& layout,
                  const PinArrays& pins, std::size_t first, unsigned bit) {
    full |= reader.read().top_bits() << bit;
    const Word flits = reader.read();
    valid |= flits.top_bits() << bit;
    last |= logic::is_last(flits).word.top_bits() << bit;
    ((flits & Word::all(layout.handle_mask)) >> layout.handle_shift).store32(pins.tag + first);
    ((flits & Word::all(layout.route_mask)) >> layout.route_shift).store32(pins.route + first);
  }

  std::uint64_t full = 0;
  std::uint64_t valid = 0;
  std::uint64_t last = 0;
};

template <class Lane>
HWY_INLINE void settle_words(const Program& program, const PinArrays sources, const PinArrays sinks,
                             std::size_t first_word, std::size_t end_word, const Tap* taps) {
  using Word = Lanes<Lane>;
  const logic::FlitLayout<Lane> layout{program.route_bits};
  const std::size_t groups = program.endpoint_groups;
  const Word top_bit = Word::all(layout.valid_bit);
  Word* const source_flits = static_cast<Word*>(program.wires);
  Word* const sink_full = source_flits + groups;
  WireReader<Lane> reader{program.wires, program.patterns, taps};

  for (std::size_t word = first_word, group = 64 / Word::count * word; word < end_word; ++word) {
    PinWord<Lane> seen;
    for (unsigned bit = 0; bit < 64 && group < groups; bit += Word::count, ++group) {
      const std::size_t first = group * Word::count;
      const Word offered = top_bit | Word::load32(sources.route + first) << layout.route_shift |
                           Word::load32(sources.tag + first) << layout.handle_shift |
                           Word::all(1).masked_by(sources.last[word] >> bit);
      source_flits[group] = offered.masked_by(sources.valid[word] >> bit);
      sink_full[group] = top_bit.masked_by(~sinks.ready[word] >> bit);
      seen.read_group(reader, layout, sinks, first, bit);
    }
    sources.ready[word] = ~seen.full;
    sinks.valid[word] = seen.valid;
    sinks.last[word] = seen.last;
  }
}

template <class Lane>
HWY_FLATTEN void settle(const Program& program, const PinArrays& sources, const PinArrays& sinks) {
  const std::size_t words = (program.endpoint_groups * Lanes<Lane>::count + 63) / 64;
  settle_words<Lane>(program, sources, sinks, 0, words, program.endpoint_taps);
}

template <class Lane>
HWY_FLATTEN void settle_word(const Program& program, const PinArrays& sources,
                             const PinArrays& sinks, std::size_t word, const Tap* taps) {
  settle_words<Lane>(program, sources, sinks, word, word + 1, taps);
}

template <class Lane>
HWY_FLATTEN void probe(const Program& program, const Probe& plan, const PinArrays& channel_pins) {
  const PinArrays channels = channel_pins;
  const logic::FlitLayout<Lane> layout{program.route_bits};
  const std::size_t groups = plan.groups;
  WireReader<Lane> reader{program.wires, plan.patterns, plan.taps};
  for (std::size_t group = 0, word = 0; group < groups; ++word) {
    PinWord<Lane> seen;
    for (unsigned bit = 0; bit < 64 && group < groups; bit += Lanes<Lane>::count, ++group) {
      seen.read_group(reader, layout, channels, group * Lanes<Lane>::count, bit);
    }
    channels.ready[word] = ~seen.full;
    channels.valid[word] = seen.valid;
    channels.last[word] = seen.last;
  }
}

/// Clocks a batch's groups in turn, and puts their new outputs on the next cycle's wires.
template <class Lane, class Logic>
class BatchClock {
 public:
  using Word = Lanes<Lane>;

  BatchClock(const Program& program, const Batch& batch, const Tap* taps, Logic logic)
      : logic_(logic),
        reader_(program.wires, program.patterns, taps),
        slots_(static_cast<Word*>(batch.slots)),
        wires_(static_cast<Word*>(program.next_wires) + batch.first_wire),
        control_(static_cast<typename Logic::Control*>(batch.control)) {}

  // Two short loops let the processor overlap more groups than one long one. They take turns over
  // a run of groups that stays in the first-level cache.
  void clock_all(std::size_t groups) {
    constexpr std::size_t run = 16;
    for (std::size_t first = 0; first < groups; first += run) {
      const std::size_t end = first + run < groups ? first + run : groups;
      for (std::size_t group = first; group < end; ++group) next(group);
      for (std::size_t group = first; group < end; ++group) drive(group);
    }
  }

  bool clock_one(std::size_t group) {
    const typename Logic::Flag moves = next(group);
    drive(group);
    return any(moves);
  }

 private:
  typename Logic::Flag next(std::size_t group) {
    const auto offered = reader_.template read_ports<typename Logic::Flits>();
    const auto stalled = reader_.template read_ports<typename Logic::Flags>();
    return logic_.next(slots_ + group * logic_.slot_count(), control_[group], offered, stalled);
  }

  void drive(std::size_t group) {
    const auto flits = logic_.outputs(slots_ + group * logic_.slot_count(), control_[group]);
    const auto full = logic_.full(slots_ + group * logic_.slot_count());
    Word* wire = wires_ + group * 2 * Logic::ports;
    for (unsigned port = 0; port < Logic::ports; ++port) *wire++ = flits[port];
    for (unsigned port = 0; port < Logic::ports; ++port) *wire++ = full[port].word;
  }

  Logic logic_;
  WireReader<Lane> reader_;
  Word* slots_;
  Word* wires_;
  typename Logic::Control* control_;
};

template <class Lane>
auto link_clock(const Program& program, const Batch& batch, const Tap* taps) {
  using Logic = logic::Link<Lanes<Lane>>;
  return BatchClock<Lane, Logic>{program, batch, taps, Logic{batch.type.stages}};
}

template <class Lane>
auto switch_clock(const Program& program, const Batch& batch, const Tap* taps, unsigned depth) {
  using Word = Lanes<Lane>;
  const Word round_robin = batch.type.arbitration == Arbitration::RoundRobin ? ~Word{} : Word{};
  const Word route_mask = Word::all(logic::FlitLayout<Lane>{program.route_bits}.route_mask);
  return BatchClock<Lane, logic::Switch2x2<Word>>{
      program, batch, taps, {depth, {round_robin}, route_mask}};
}

/// With its depth a constant, a FIFO is unrolled and stays in registers. That is done for each
/// depth up to `Unrolled`.
template <class Lane, unsigned Unrolled = 8>
HWY_FLATTEN void clock_switches(const Program& program, const Batch& batch) {
  const unsigned depth = batch.type.depth_flits;
  if constexpr (Unrolled > 0) {
    if (depth != Unrolled) return clock_switches<Lane, Unrolled - 1>(program, batch);
  }
  switch_clock<Lane>(program, batch, batch.taps, Unrolled > 0 ? Unrolled : depth)
      .clock_all(batch.groups);
}

template <class Lane>
HWY_FLATTEN void clock(const Program& program) {
  for (std::size_t index = 0; index < program.batch_count; ++index) {
    const Batch& batch = program.batches[index];
    if (batch.type.kind == BlockKind::Link) {
      link_clock<Lane>(program, batch, batch.taps).clock_all(batch.groups);
    } else {
      clock_switches<Lane>(program, batch);
    }
  }
}

template <class Lane>
HWY_FLATTEN bool clock_group(const Program& program, const Batch& batch, std::size_t group,
                             const Tap* taps) {
  return batch.type.kind == BlockKind::Link
             ? link_clock<Lane>(program, batch, taps).clock_one(group)
             : switch_clock<Lane>(program, batch, taps, batch.type.depth_flits).clock_one(group);
}

template <class Lane>
constexpr Kernel kernel() {
  using Control = typename logic::Switch2x2<Lanes<Lane>>::Control;
  return {Lanes<Lane>::count, sizeof(Lane), sizeof(Control),   settle<Lane>,
          clock<Lane>,        probe<Lane>,  settle_word<Lane>, clock_group<Lane>};
}

}  // namespace

// A constant, so that no code of this instruction set runs before the processor is asked about it.
extern constexpr InstructionSet WEFT_INSTRUCTION_SET{
    WEFT_INSTRUCTION_SET_NAME, HWY_TARGET, kernel<std::uint32_t>(), kernel<std::uint64_t>()};

}  // namespace weft::fast
