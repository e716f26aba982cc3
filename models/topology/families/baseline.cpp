#include "weft/base/bits.h"
#include "weft/topology/families/multistage.h"

namespace weft::family {

// Each stage sends its upper outputs to one half-size baseline network, and its lower outputs to
// another: an inverse shuffle within a block that halves at every stage.
Network baseline(const FabricSpec& spec) {
  const unsigned address_bits = digit_count(spec);
  const auto next = [=](unsigned stage, Line line) {
    const unsigned block_bits = address_bits - stage;
    return rotate_left(line, block_bits - 1, block_bits);
  };
  return build_multistage(spec,
                          {address_bits, 1U << (address_bits - 1), same_line, next, same_line});
}

}  // namespace weft::family
