#include "weft/base/bits.h"
#include "weft/topology/families.h"

namespace weft {

// Each stage sends its upper outputs to one half-size baseline network, and its lower outputs to
// another: an inverse shuffle within a block that halves at every stage.
Multistage baseline(unsigned address_bits) {
  const auto next = [=](unsigned stage, Line line) {
    const unsigned block_bits = address_bits - stage;
    return rotate_left(line, block_bits - 1, block_bits);
  };
  return {address_bits, 1U << (address_bits - 1), same_line, next, same_line};
}

}  // namespace weft
