#include "weft/tb/verify/diagnosis.h"

#include <fmt/format.h>

namespace weft {
namespace {

/// What a stray beat may be, the likeliest first. Narrow data can match several.
enum Suspect { Next, JustDelivered, Elsewhere, Later, Delivered, SuspectKinds };

Suspect kind_of(BeatPlace place, unsigned output, const Ledger& ledger) {
  const Ledger::Entry& entry = ledger[place.packet];
  const PacketIndex front = ledger.front(ledger.lane_of(place.packet), entry.output);
  if (place.beat < entry.delivered) {
    const bool is_latest =
        place.beat + 1 == entry.delivered && (place.packet == front || entry.next_in_flow == front);
    return is_latest ? JustDelivered : Delivered;
  }
  if (entry.output != output) return Elsewhere;
  return place.packet == front && place.beat == entry.delivered ? Next : Later;
}

[[noreturn]] void report_corruption(const Flit& seen, unsigned output, const Ledger& ledger,
                                    const BeatMatcher& matcher) {
  BeatPlace nearest;
  for (PacketIndex packet = 0; packet < ledger.size(); ++packet) {
    const BeatPlace next = ledger.next_beat(packet);
    if (!ledger.is_inside(packet) || kind_of(next, output, ledger) != Next) continue;
    if (nearest.packet == no_packet || matcher.bits_apart(ledger.flit(next), seen) <
                                           matcher.bits_apart(ledger.flit(nearest), seen)) {
      nearest = next;
    }
  }
  if (nearest.packet != no_packet) {
    report_field(ledger.describe(nearest), Role::Data, ledger.flit(nearest), seen);
  }
  throw DesignFault(Check::Corruption,
                    fmt::format("output {} gives a beat with data {}, which was never sent", output,
                                hex_of(seen, Role::Data)));
}

}  // namespace

void report_field(const std::string& beat, Role field, const Flit& wanted, const Flit& seen) {
  throw DesignFault(
      field == Role::Data || field == Role::Last ? Check::Corruption : Check::Sideband,
      fmt::format("{} comes out with {} {}, not {}", beat, name_of(field), hex_of(seen, field),
                  hex_of(wanted, field)));
}

BeatPlace diagnose(const Flit& seen, unsigned output, const Ledger& ledger,
                   const BeatMatcher& matcher) {
  BeatPlace place;
  Suspect kind = SuspectKinds;
  for (PacketIndex packet = 0; packet < ledger.size(); ++packet) {
    for (BeatPlace other{packet, 0}; other.beat < ledger.shown(packet); ++other.beat) {
      if (!matcher.has_same_data(ledger.flit(other), seen)) continue;
      if (const Suspect its = kind_of(other, output, ledger); its < kind) {
        std::tie(place, kind) = std::pair{other, its};
      }
    }
  }
  if (kind == SuspectKinds) report_corruption(seen, output, ledger, matcher);
  if (kind == Later) return ledger.next_beat(ledger.front(ledger.lane_of(place.packet), output));
  const std::string beat = ledger.describe(place);
  if (kind == Next) {
    const Flit& sent = ledger.flit(place);
    const bool is_keep =
        matcher.qualifiers()[0] == Role::Keep && sent[Role::Keep] != seen[Role::Keep];
    report_field(beat, is_keep ? Role::Keep : Role::Strb, sent, seen);
  }
  if (kind == Elsewhere) {
    throw DesignFault(Check::Misrouting, fmt::format("{} comes out of output {}", beat, output));
  }
  throw DesignFault(Check::Duplication,
                    fmt::format("{} comes out again, at output {}", beat, output));
}

}  // namespace weft
