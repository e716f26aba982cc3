#include <algorithm>

#include "weft/base/bits.h"
#include "weft/topology/families/families.h"

namespace weft::family {
namespace {

// A packet climbs until its destination is below it. On the way up, level l picks a link by digit l
// of the destination, which spreads the destinations evenly and gives each its own way down.
Routing route_fat_tree(unsigned radix, unsigned levels, SwitchId width) {
  Routing routing = address_by_digits(std::vector(levels, radix), "nearest common ancestor");
  const unsigned digit_bits = bit_width(radix - 1);
  routing.most_hops = 2 * levels - 1;
  routing.count_hops = [digit_bits, addresses = routing.addresses](Endpoint source, Endpoint sink) {
    return 1 + 2 * (floor_log2(addresses[source] ^ addresses[sink]) / digit_bits);
  };
  routing.program_routers(levels * width, [&](SwitchId router, RouterProgram& program) {
    const unsigned level = router / width;
    const unsigned shift = level * digit_bits;
    const Route above = ~static_cast<Route>(low_bits(shift + digit_bits));
    const Route own = routing.addresses[router % width * radix] & above;
    program.send_by_digit({above, own, own}, shift, radix, [&](unsigned digit) {
      return to_port(digit, level == 0 ? VcChoice::Eject : VcChoice::Any);
    });
    if (level + 1 == levels) return;
    program.send_by_digit({}, shift, radix, [&](unsigned digit) { return to_port(radix + digit); });
  });
  return routing;
}

}  // namespace

// The k-ary n-tree: n levels of switches, the leaves first. Ports below k lead down. Up link j of a
// switch at level l reaches the switch whose number has digit l replaced by j.
Network fat_tree(const FabricSpec& spec) {
  const unsigned radix = spec.radix.value_or(2);
  const unsigned levels = digit_count(spec);
  const SwitchId width = spec.endpoints / radix;
  Network network{levels * width};
  for (Endpoint endpoint = 0; endpoint < spec.endpoints; ++endpoint) {
    network.attach({endpoint / radix, endpoint % radix});
  }
  for (unsigned level = 0, weight = 1; level + 1 < levels; ++level, weight *= radix) {
    for (SwitchId index = 0; index < width; ++index) {
      const unsigned digit = index / weight % radix;
      for (unsigned up = 0; up < radix; ++up) {
        network.join({level * width + index, radix + up},
                     {(level + 1) * width + index + (up - digit) * weight, digit});
      }
    }
  }
  network.position = [=](SwitchId router) {
    const unsigned level = router / width;
    return Point{static_cast<double>(router % width), level * -std::max(1.5, width / 5.0)};
  };
  network.route = [=](const Network&, const Permutation&) {
    return route_fat_tree(radix, levels, width);
  };
  return network;
}

}  // namespace weft::family
