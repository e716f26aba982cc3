#include "weft/base/bits.h"
#include "weft/topology/families.h"

namespace weft {

// A perfect shuffle comes before every stage.
Multistage omega(unsigned address_bits) {
  const auto shuffle = [=](Line line) { return rotate_left(line, 1, address_bits); };
  const auto next = [=](unsigned /*stage*/, Line line) { return shuffle(line); };
  return {address_bits, 1U << (address_bits - 1), shuffle, next, same_line};
}

}  // namespace weft
