#pragma once

#include <array>
#include <vector>

#include "weft/base/random.h"
#include "weft/tb/verify/beat_matcher.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// Fills the packets of one episode with data and side-bands.
///
/// The exclusive or of a beat's bytes is its signature. Each lane has signatures of its own, dealt
/// at random, and uses them in turn. So even 8 bits tell lanes apart, and a beat from its
/// neighbours, and yet no bit of the data is fixed.
class PacketMaker {
 public:
  PacketMaker(const PortMap& ports, const Behaviour& behaviour, Random& random);

  /// Any destination that leads from `input` to `output`.
  PlannedPacket make(unsigned input, unsigned vc, unsigned output, unsigned beats, Cycle cycle);

 private:
  void draw(Flit& flit, Role field);
  void leave_out_bytes(Flit& flit);
  void sign(Flit& flit, unsigned lane, bool is_corner);

  const PortMap& ports_;
  const Behaviour& behaviour_;
  BeatMatcher matcher_;
  Random& random_;
  Flit whole_;                            // with every byte kept
  std::vector<std::uint8_t> signatures_;  // lane l has l, l + lanes, ...
  std::array<std::uint8_t, 256> owners_{};
  std::vector<unsigned> turns_;  // by lane
};

}  // namespace weft
