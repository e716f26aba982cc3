#include "weft/fast/kernel.h"

#include "weft/fast/lanes.h"
#include "weft/logic/link.h"
#include "weft/logic/switch2x2.h"

namespace weft::fast {
namespace {

using HWY_NAMESPACE::Lanes;

/// Reads one port of a group after another from the wires.
template <class Word>
class WireReader {
 public:
  WireReader(const Program& program, const Tap* taps)
      : wires_(static_cast<const Word*>(program.wires)),
        patterns_(static_cast<const Word*>(program.patterns)),
        tap_(taps) {}

  Word flits() {
    Word word = draw(*tap_);
    while (HWY_UNLIKELY(tap_++->more_follow)) word = word | draw(*tap_);
    return word;
  }

  logic::FlagOf<Word> full() { return is_flit(flits()); }

 private:
  Word draw(const Tap& tap) const {
    const Word* const pattern = patterns_ + tap.pattern;
    return (wires_[tap.first].permuted(pattern[0]) & pattern[1]) |
           (wires_[tap.second].permuted(pattern[0]) & pattern[2]);
  }

  const Word* wires_;
  const Word* patterns_;
  const Tap* tap_;
};

/// A flag travels the wires as a word, since only words can be permuted.
template <class Word>
Word as_word(logic::FlagOf<Word> flag) {
  return keep_if(flag, Word::all(logic::valid_bit));
}

template <class Lane>
HWY_FLATTEN void settle(const Program& program, const PinArrays& source_pins,
                        const PinArrays& sink_pins) {
  using Word = Lanes<Lane>;
  using Flag = logic::FlagOf<Word>;
  const PinArrays sources = source_pins;
  const PinArrays sinks = sink_pins;
  const logic::FlitLayout<Lane> layout{program.route_bits};
  const std::size_t groups = program.endpoint_groups;
  Word* const source_flits = static_cast<Word*>(program.wires);
  Word* const sink_full = source_flits + groups;
  WireReader<Word> reader{program, program.endpoint_taps};

  for (std::size_t group = 0, word = 0; group < groups; ++word) {
    std::uint64_t ready = 0;
    std::uint64_t valid = 0;
    std::uint64_t last = 0;
    for (unsigned bit = 0; bit < 64 && group < groups; bit += Word::count, ++group) {
      const auto flags = [&](const std::uint64_t* of) { return Flag::from_bits(of[word] >> bit); };
      const std::size_t first = group * Word::count;
      const Word offered = Word::load32(sources.route + first) << layout.route_shift |
                           Word::load32(sources.tag + first) << logic::handle_shift |
                           keep_if(flags(sources.last), Word::all(logic::last_bit)) |
                           Word::all(logic::valid_bit);
      source_flits[group] = keep_if(flags(sources.valid), offered);
      sink_full[group] = as_word<Word>(!flags(sinks.ready));

      ready |= (!reader.full()).bits() << bit;
      const Word arrived = reader.flits();
      valid |= is_flit(arrived).bits() << bit;
      last |= is_last(arrived).bits() << bit;
      (arrived >> layout.route_shift).store32(sinks.route + first);
      ((arrived & Word::all(~layout.route_mask)) >> logic::handle_shift).store32(sinks.tag + first);
    }
    sources.ready[word] = ready;
    sinks.valid[word] = valid;
    sinks.last[word] = last;
  }
}

/// Clocks every group of a batch, and puts its new outputs on the next cycle's wires.
template <class Word, class Logic>
HWY_FLATTEN void clock_batch(const Program& program, const Batch& batch, const Logic logic) {
  constexpr unsigned ports = Logic::ports;
  WireReader<Word> reader{program, batch.taps};
  Word* slots = static_cast<Word*>(batch.slots);
  Word* wires = static_cast<Word*>(program.next_wires) + batch.first_wire;
  auto* control = static_cast<typename Logic::Control*>(batch.control);

  for (const auto* const end = control + batch.groups; control != end; ++control) {
    typename Logic::Flits offered;
    typename Logic::Flags stalled;
    for (unsigned port = 0; port < ports; ++port) offered[port] = reader.flits();
    for (unsigned port = 0; port < ports; ++port) stalled[port] = reader.full();

    logic.next(slots, *control, offered, stalled);

    const auto flits = logic.outputs(slots, *control);
    const auto full = logic.full(slots);
    for (unsigned port = 0; port < ports; ++port) *wires++ = flits[port];
    for (unsigned port = 0; port < ports; ++port) *wires++ = as_word<Word>(full[port]);
    slots += logic.slot_count();
  }
}

template <class Lane>
void clock(const Program& program) {
  using Word = Lanes<Lane>;
  const Word route_mask = Word::all(logic::FlitLayout<Lane>{program.route_bits}.route_mask);
  for (std::size_t index = 0; index < program.batch_count; ++index) {
    const Batch& batch = program.batches[index];
    const BlockType& type = batch.type;
    if (type.kind == BlockKind::Link) {
      clock_batch<Word>(program, batch, logic::Link<Word>{type.stages});
    } else {
      const auto round_robin = logic::FlagOf<Word>::from_bits(
          type.arbitration == Arbitration::RoundRobin ? ~std::uint64_t{0} : 0);
      clock_batch<Word>(program, batch,
                        logic::Switch2x2<Word>{type.depth_flits, round_robin, route_mask});
    }
  }
}

template <class Lane>
constexpr Kernel kernel() {
  using Control = typename logic::Switch2x2<Lanes<Lane>>::Control;
  return {Lanes<Lane>::count, sizeof(Lane), sizeof(Control), settle<Lane>, clock<Lane>};
}

}  // namespace

// A constant, so that no code of this instruction set runs before the processor is asked about it.
extern constexpr InstructionSet WEFT_INSTRUCTION_SET{
    WEFT_INSTRUCTION_SET_NAME, HWY_TARGET, kernel<std::uint32_t>(), kernel<std::uint64_t>()};

}  // namespace weft::fast
