#include <algorithm>

#include "weft/base/bits.h"
#include "weft/topology/families/families.h"

// Meshes and tori in any number of dimensions, and so lines, rings and hypercubes too.
namespace weft::family {
namespace {

struct Dimension {
  std::uint32_t coordinate_of(SwitchId node) const { return node / stride % side; }
  Route mask() const { return static_cast<Route>(low_bits(bit_width(side - 1))) << shift; }

  /// Whether a packet at `from` goes up to reach `to`. Half of the ties go each way.
  bool goes_up(std::uint32_t from, std::uint32_t to) const {
    if (!wraps) return to > from;
    const std::uint32_t twice_ahead = 2 * ((to + side - from) % side);
    return twice_ahead == side ? from % 2 == 0 : twice_ahead < side;
  }

  std::uint32_t side;
  std::uint32_t stride;
  unsigned shift;  // of its field in an address
  bool wraps;
  unsigned up_port;
  unsigned down_port;  // the same as up_port on a side of 2, where a node has one neighbour
};

std::vector<Dimension> dimensions_of(const std::vector<std::uint32_t>& sides, bool wraps) {
  std::vector<Dimension> dimensions;
  Dimension next{0, 1, 0, false, 1, 0};
  for (const std::uint32_t side : sides) {
    next.side = side;
    next.wraps = wraps && side > 2;
    next.down_port = next.up_port + (side > 2 ? 1 : 0);
    dimensions.push_back(next);
    next.stride *= side;
    next.shift += bit_width(side - 1);
    next.up_port = next.down_port + 1;
  }
  return dimensions;
}

/// The link that wraps is a dateline. Packets that have it ahead take the first class of VCs, and
/// the rest the second. A link that only ever sees one class gives it all the VCs.
void program_direction(const Dimension& dimension, std::uint32_t at, bool up,
                       RouterProgram& program) {
  const std::uint32_t side = dimension.side;
  const std::uint32_t to_edge = up ? side - 1 - at : at;
  const auto after = [&](std::uint32_t steps) {
    return (up ? at + steps : at + side - steps) % side;
  };
  std::uint32_t reach = dimension.wraps ? side / 2 : to_edge;
  if (reach > 0 && dimension.goes_up(at, after(reach)) != up) --reach;

  const auto send = [&](std::uint32_t first_step, std::uint32_t last_step, VcChoice vc) {
    if (first_step > last_step) return;
    const auto [low, high] = std::minmax({after(first_step), after(last_step)});
    program.send({dimension.mask(), low << dimension.shift, high << dimension.shift},
                 to_port(up ? dimension.up_port : dimension.down_port, vc));
  };
  const bool has_both = to_edge > 0 && reach > to_edge;
  send(1, std::min(reach, to_edge), has_both ? VcChoice::SecondClass : VcChoice::Any);
  send(to_edge + 1, reach, has_both ? VcChoice::FirstClass : VcChoice::Any);
}

Routing route_grid(const std::vector<std::uint32_t>& sides,
                   const std::vector<Dimension>& dimensions, const char* method) {
  Routing routing = address_by_digits(sides, method);
  routing.most_hops = 1;
  for (const Dimension& dimension : dimensions) {
    routing.most_hops += dimension.wraps ? dimension.side / 2 : dimension.side - 1;
    // Up to a side of 4, too few packets go straight on to close a ring.
    if (dimension.wraps && dimension.side > 4) routing.classes = 2;
  }
  routing.program_routers(
      static_cast<SwitchId>(routing.addresses.size()), [&](SwitchId node, RouterProgram& program) {
        for (const Dimension& dimension : dimensions) {
          for (const bool up : {true, false}) {
            program_direction(dimension, dimension.coordinate_of(node), up, program);
          }
        }
        program.send({}, to_port(0, VcChoice::Eject));
      });
  routing.count_hops = [dimensions, addresses = routing.addresses](Endpoint source, Endpoint sink) {
    unsigned hops = 1;
    for (const Dimension& dimension : dimensions) {
      const auto coordinate = [&](Endpoint of) {
        return static_cast<int>((addresses[of] & dimension.mask()) >> dimension.shift);
      };
      const unsigned apart = std::abs(coordinate(source) - coordinate(sink));
      hops += dimension.wraps ? std::min(apart, dimension.side - apart) : apart;
    }
    return hops;
  };
  return routing;
}

/// The first two dimensions are a plane. Further ones repeat it, across and down by turns.
Point place_in_grid(const std::vector<Dimension>& dimensions, SwitchId node) {
  std::array<double, 2> at{};
  std::array<double, 2> pitch{1, 1};
  for (std::size_t index = 0; index < dimensions.size(); ++index) {
    const std::uint32_t coordinate = dimensions[index].coordinate_of(node);
    at[index % 2] += coordinate * pitch[index % 2];
    if (index >= 2) at[1 - index % 2] += coordinate * 0.4;  // so that its links miss the nodes
    pitch[index % 2] = pitch[index % 2] * dimensions[index].side + 0.7;
  }
  return {at[0], at[1]};
}

Network grid(const std::vector<std::uint32_t>& sides, Endpoint nodes, bool wraps,
             const char* method) {
  const std::vector<Dimension> dimensions = dimensions_of(sides, wraps);
  Network network{nodes};
  for (SwitchId node = 0; node < nodes; ++node) {
    network.attach({node, 0});
    for (const Dimension& dimension : dimensions) {
      const std::uint32_t at = dimension.coordinate_of(node);
      if (at + 1 == dimension.side && !dimension.wraps) continue;
      const SwitchId above = node + ((at + 1) % dimension.side - at) * dimension.stride;
      network.join({node, dimension.up_port}, {above, dimension.down_port});
    }
  }
  if (!wraps || sides.size() > 1) {
    network.position = [=](SwitchId node) { return place_in_grid(dimensions, node); };
  }
  network.route = [=](const Network&, const Permutation&) {
    return route_grid(sides, dimensions, method);
  };
  return network;
}

}  // namespace

std::uint64_t arcs_of_mesh(const FabricSpec& spec) {
  std::uint64_t links = 0;
  for (const std::uint32_t side : spec.sides) links += spec.endpoints - spec.endpoints / side;
  return 2 * links;
}

Network mesh(const FabricSpec& spec) {
  return grid(spec.sides, spec.endpoints, /*wraps=*/false, "dimension order");
}

Network torus(const FabricSpec& spec) {
  return grid(spec.sides, spec.endpoints, /*wraps=*/true, "dimension order with datelines");
}

Network hypercube(const FabricSpec& spec) {
  return grid(std::vector(digit_count(spec), 2U), spec.endpoints, /*wraps=*/false, "e-cube");
}

}  // namespace weft::family
