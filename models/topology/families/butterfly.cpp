#include "weft/topology/families/multistage.h"

namespace weft::family {

// The ranked butterfly: node N(rank, column) is switch `column` of stage `rank`. Port 0 faces the
// lower of the two columns that a node joins, and port 1 the higher. Sources use input 0 of the
// first rank. The header is empty by the last rank, which selects output 0, so sinks use that.
Network butterfly(const FabricSpec& spec) {
  const unsigned address_bits = digit_count(spec);
  const auto port_zero = [](Endpoint column) { return Line{2 * column}; };
  const auto next = [=](unsigned rank, Line line) {
    const unsigned place = address_bits - 1 - rank;
    const std::uint32_t column = line / 2;
    const std::uint32_t next_column = (column & ~(1U << place)) | (line % 2) << place;
    return Line{2 * next_column + (column >> place & 1)};
  };
  return build_multistage(spec, {address_bits + 1, 1U << address_bits, port_zero, next, port_zero});
}

}  // namespace weft::family
