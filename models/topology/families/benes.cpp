#include "weft/base/bits.h"
#include "weft/topology/families/multistage.h"

namespace weft::family {
namespace {

/// One level of the looping algorithm. Packets that share an input switch must take different
/// halves, and so must those that share an output switch. Those ties form loops of even length, and
/// going round each, the halves alternate. Returns the half for each input.
std::vector<std::uint8_t> choose_halves(const Permutation& output_of) {
  constexpr std::uint8_t unchosen = 2;
  Permutation input_of(output_of.size());
  for (Line input = 0; input < output_of.size(); ++input) input_of[output_of[input]] = input;
  std::vector<std::uint8_t> half(output_of.size(), unchosen);
  for (Line start = 0; start < output_of.size(); ++start) {
    for (Line input = start; half[input] == unchosen; input = input_of[output_of[input ^ 1] ^ 1]) {
      half[input] = 0;
      half[input ^ 1] = 1;
    }
  }
  return half;
}

/// By destination: the half that its packet takes at each level, the outermost in the top bit.
std::vector<Route> loop_through(const Permutation& permutation, unsigned bits) {
  std::vector<Route> choices(permutation.size());
  Permutation output_of = permutation;    // by input line of the level at hand
  Permutation destination = permutation;  // likewise
  for (unsigned block_bits = bits; block_bits > 1; --block_bits) {
    const std::vector<std::uint8_t> half = choose_halves(output_of);
    const Permutation outer_output = output_of;
    const Permutation outer_destination = destination;
    for (Line input = 0; input < half.size(); ++input) {
      const auto inner = [&](Line line) {
        return rotate_left((line & ~1U) | half[input], block_bits - 1, block_bits);
      };
      output_of[inner(input)] = inner(outer_output[input]);
      destination[inner(input)] = outer_destination[input];
      choices[outer_destination[input]] |= Route{half[input]} << (block_bits - 2);
    }
  }
  return choices;
}

}  // namespace

// The header has a bit for each stage, and 32 bits at most.
void check_benes(const FabricSpec& spec) {
  require_range("size", spec.endpoints, 2, 1U << 16);
  power_of_radix(spec);
}

// A baseline network and its mirror image, sharing their middle stage. The header picks a half-size
// network at each level on the way in, and has the destination for the way out.
Network benes(const FabricSpec& spec) {
  const unsigned bits = digit_count(spec);
  const unsigned stages = 2 * bits - 1;
  const auto next = [=](unsigned stage, Line line) {
    return stage + 1 < bits ? rotate_left(line, bits - stage - 1, bits - stage)
                            : rotate_left(line, 1, stage + 3 - bits);
  };
  Network network =
      build_multistage(spec, {stages, spec.endpoints / 2, same_line, next, same_line});
  network.route = [=](const Network& built, const Permutation& permutation) {
    const bool loops = !permutation.empty();
    Routing routing = address_by_digits({built.endpoints()},
                                        loops ? "the looping algorithm" : "destination tags");
    const std::vector<Route> choices =
        loops ? loop_through(permutation, bits) : std::vector<Route>{};
    for (Route& address : routing.addresses) {
      address |= (loops ? choices[address] : reverse_bits(address, bits - 1)) << bits;
    }
    routing.address_bits = stages;
    set_fixed_hops(routing, stages);
    return routing;
  };
  return network;
}

}  // namespace weft::family
