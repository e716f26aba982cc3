#pragma once

#include <optional>
#include <vector>

#include "weft/tb/verify/beat_matcher.h"
#include "weft/tb/verify/ledger.h"
#include "weft/tb/verify/tally.h"

namespace weft {

/// Holds each beat that leaves a switch to what went in, and tallies what it sees.
/// Whatever is wrong throws DesignFault.
class Checker {
 public:
  /// A beat that a later one of its flow has passed.
  struct Missing {
    BeatPlace place;
    Cycle since;
  };

  Checker(const PortMap& ports, const Behaviour& behaviour, const Sources& sources, Tally& tally)
      : ports_(ports),
        behaviour_(behaviour),
        matcher_(ports, behaviour),
        ledger_(ports, behaviour.routes, sources),
        tally_(tally) {}

  void load(const Episode& episode);

  /// Once the pins have settled. Labels the outputs with their packets, and returns whether a beat
  /// left.
  bool observe(SwitchPins& pins, Cycle cycle);

  /// Once there is one, nothing else is checked: it is only looked for.
  const std::optional<Missing>& missing() const { return missing_; }
  const Ledger& ledger() const { return ledger_; }

 private:
  /// One VC of one output.
  struct Exit {
    PacketIndex open = no_packet;  // has started to come out, and not ended
    unsigned lane = 0;             // of the latest beat
    std::uint64_t packets = 0;
  };
  struct Wait {
    std::uint64_t packets_before = 0;  // at its exit, when it began to wait
    std::uint64_t overtaken_on = 0;    // a bit for each VC
  };

  Exit& exit_of(unsigned output, unsigned vc) { return exits_[output * ports_.vcs + vc]; }
  void observe_inputs(const std::vector<PortPins>& inputs);
  void start_wait(PacketIndex packet);
  PacketIndex receive(const Flit& seen, unsigned output, unsigned vc, Cycle cycle);
  PacketIndex find_next(const Flit& seen, unsigned output, unsigned first_lane) const;
  PacketIndex find_overtaker(const Flit& seen, unsigned output, unsigned vc);
  void check_fields(BeatPlace place, const Flit& seen, unsigned vc) const;
  void start_packet(PacketIndex packet, unsigned vc);
  void end_packet(PacketIndex packet, unsigned vc);
  void tally_rivals(PacketIndex packet);

  const PortMap& ports_;
  const Behaviour& behaviour_;
  BeatMatcher matcher_;
  Ledger ledger_;
  Tally& tally_;
  std::vector<Exit> exits_;
  std::vector<Wait> waits_;          // by packet
  std::vector<PacketIndex> latest_;  // by lane: the last packet to be offered
  std::uint64_t just_ended_ = 0;     // the inputs that took the end of a packet in the cycle before
  std::optional<Missing> missing_;
};

}  // namespace weft
