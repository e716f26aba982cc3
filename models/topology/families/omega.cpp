#include "weft/base/bits.h"
#include "weft/topology/families/multistage.h"

namespace weft::family {

// A perfect shuffle comes before every stage.
Network omega(const FabricSpec& spec) {
  const unsigned address_bits = digit_count(spec);
  const auto shuffle = [=](Line line) { return rotate_left(line, 1, address_bits); };
  const auto next = [=](unsigned /*stage*/, Line line) { return shuffle(line); };
  return build_multistage(spec, {address_bits, 1U << (address_bits - 1), shuffle, next, same_line});
}

}  // namespace weft::family
