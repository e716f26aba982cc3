#include "weft/topology/families.h"

namespace weft {

// The 2-ary n-fly. A switch sets bit 0 of the line, and the wires then swap that bit into its
// place in the destination, highest first.
Multistage fly(unsigned address_bits) {
  const auto next = [=](unsigned stage, Line line) {
    const unsigned place = address_bits - 1 - stage;
    const Line differ = (line ^ line >> place) & 1;
    return line ^ (differ | differ << place);
  };
  return {address_bits, 1U << (address_bits - 1), same_line, next, same_line};
}

}  // namespace weft
