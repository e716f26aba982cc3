#include "weft/topology/families/multistage.h"

namespace weft::family {

// The k-ary n-fly. A switch sets the lowest digit of the line, and the wires then swap that digit
// into its place in the destination, highest first.
Network fly(const FabricSpec& spec) {
  const unsigned radix = spec.radix.value_or(2);
  std::vector<Line> weights{spec.endpoints / radix};  // of the digit that each stage sets
  while (weights.back() > 1) weights.push_back(weights.back() / radix);
  const auto next = [&](unsigned stage, Line line) {
    const Line lowest = line % radix;
    const Line swapped = line / weights[stage] % radix;
    return line - lowest + swapped + (lowest - swapped) * weights[stage];
  };
  return build_multistage(spec, {digit_count(spec), weights[0], same_line, next, same_line});
}

}  // namespace weft::family
