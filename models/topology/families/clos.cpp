#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "weft/base/bits.h"
#include "weft/topology/families/families.h"

namespace weft::family {
namespace {

/// Clos(m, n, r): r switches of n endpoints on each edge, and m in the middle.
struct Clos {
  explicit Clos(const FabricSpec& spec)
      : n(spec.clos_edge_ports.value_or(
            divisor_at_most(spec.endpoints, std::sqrt(spec.endpoints)))),
        m(spec.clos_middle_switches.value_or(n)),
        r(spec.endpoints / n) {}

  static unsigned divisor_at_most(unsigned number, double limit) {
    auto divisor = static_cast<unsigned>(limit);
    while (number % divisor != 0) --divisor;
    return divisor;
  }

  unsigned n;
  unsigned m;
  unsigned r;
};

/// By destination: one of n colours, so that no two packets at an edge switch have the same. Each
/// packet is an edge between two edge switches, and Kőnig's theorem says that n are enough.
std::vector<unsigned> colour_edges(const Permutation& permutation, const Clos& clos) {
  constexpr Endpoint none = std::numeric_limits<Endpoint>::max();
  // The source of the packet that has each colour at each switch: inputs, and then outputs.
  std::vector<std::vector<Endpoint>> packet_at(2 * clos.r, std::vector<Endpoint>(clos.n, none));
  const auto ends = [&](Endpoint source) {
    return std::pair{source / clos.n, clos.r + permutation[source] / clos.n};
  };
  const auto free_colour = [&](unsigned at) {
    return std::find(packet_at[at].begin(), packet_at[at].end(), none) - packet_at[at].begin();
  };
  for (Endpoint source = 0; source < permutation.size(); ++source) {
    const auto [input, output] = ends(source);
    const auto colour = free_colour(input);
    // Free that colour at the output too, by swapping it with a free one along the path of the two.
    auto onward = colour;
    auto back = free_colour(output);
    for (unsigned at = output;; std::swap(onward, back)) {
      const Endpoint packet = packet_at[at][onward];
      std::swap(packet_at[at][onward], packet_at[at][back]);
      if (packet == none) break;
      at = ends(packet).first + ends(packet).second - at;
    }
    packet_at[input][colour] = packet_at[output][colour] = source;
  }
  std::vector<unsigned> colours(permutation.size());
  for (Endpoint slot = 0; slot < permutation.size(); ++slot) {
    colours[permutation[packet_at[slot / clos.n][slot % clos.n]]] = slot % clos.n;
  }
  return colours;
}

// The address is the middle switch, the output switch and its port, and each stage reads one.
Routing route_clos(const Clos& clos, const Permutation& permutation) {
  const bool colours = !permutation.empty();
  Routing routing =
      address_by_digits({clos.n, clos.r}, colours ? "edge colouring" : "destination tags");
  const std::vector<unsigned> colour_of =
      colours ? colour_edges(permutation, clos) : std::vector<unsigned>{};
  const unsigned middle_shift = routing.address_bits;
  for (Endpoint sink = 0; sink < routing.addresses.size(); ++sink) {
    routing.addresses[sink] |= (colours ? colour_of[sink] : sink) % clos.m << middle_shift;
  }
  routing.address_bits += bit_width(clos.m - 1);
  set_fixed_hops(routing, 3);
  routing.program_routers(2 * clos.r + clos.m, [&](SwitchId router, RouterProgram& program) {
    const auto onward = [](unsigned port) { return to_port(port); };
    if (router < clos.r) {
      program.send_by_digit({}, middle_shift, clos.m, onward);
    } else if (router < clos.r + clos.m) {
      program.send_by_digit({}, bit_width(clos.n - 1), clos.r, onward);
    } else {
      program.send_by_digit({}, 0, clos.n,
                            [](unsigned port) { return to_port(port, VcChoice::Eject); });
    }
  });
  return routing;
}

}  // namespace

void check_clos(const FabricSpec& spec) {
  const Clos shape{spec};
  if (spec.endpoints % shape.n != 0) {
    throw InputError(fmt::format("the size must be a multiple of n; use {} or {}",
                                 shape.r * shape.n, (shape.r + 1) * shape.n));
  }
  require_link_count(arcs_of_clos(spec));
}

std::uint64_t arcs_of_clos(const FabricSpec& spec) {
  const Clos shape{spec};
  return std::uint64_t{2} * shape.r * shape.m;
}

Network clos(const FabricSpec& spec) {
  const Clos shape{spec};
  const SwitchId first_output = shape.r + shape.m;
  Network network{first_output + shape.r};
  arrange_in_stages(network, {shape.r, shape.m, shape.r});
  for (Endpoint endpoint = 0; endpoint < spec.endpoints; ++endpoint) {
    network.entries.push_back({endpoint / shape.n, endpoint % shape.n});
    network.exits.push_back({first_output + endpoint / shape.n, endpoint % shape.n});
  }
  for (unsigned edge = 0; edge < shape.r; ++edge) {
    for (unsigned middle = 0; middle < shape.m; ++middle) {
      network.arcs.push_back({{edge, middle}, {shape.r + middle, edge}});
      network.arcs.push_back({{shape.r + middle, edge}, {first_output + edge, middle}});
    }
  }
  network.route = [=](const Network&, const Permutation& given) {
    return route_clos(shape, given);
  };
  return network;
}

}  // namespace weft::family
