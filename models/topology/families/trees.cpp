#include <fmt/format.h>

#include <memory>

#include "weft/base/bits.h"
#include "weft/topology/families/families.h"

// Binary trees, alone and in a mesh. The leaves come first, and have the endpoints.
namespace weft::family {
namespace {

// A leaf has its endpoint on port 0, and a parent in dimension d on port 1 + d.
constexpr unsigned parent_port = 2;  // of an inner node, whose children are on ports 0 and 1

/// Along each dimension of a grid of leaves, every line has a tree. A packet takes them in turn.
class Forest {
 public:
  explicit Forest(std::vector<std::uint32_t> sides, Endpoint leaves)
      : sides_(std::move(sides)), leaves_(leaves) {
    unsigned shift = 0;
    for (unsigned dimension = 0; dimension < sides_.size(); ++dimension) {
      plant_trees(dimension, shift);
      shift += floor_log2(sides_[dimension]);
    }
  }

  SwitchId size() const { return leaves_ + static_cast<SwitchId>(inner_.size()); }

  void wire(Network& network) const {
    for (SwitchId leaf = 0; leaf < leaves_; ++leaf) network.attach({leaf, 0});
    for (SwitchId node = leaves_; node < size(); ++node) {
      const Inner& inner = inner_[node - leaves_];
      for (unsigned port = 0; port < 2; ++port) {
        network.join({node, port},
                     {inner.children[port], inner.height == 1 ? 1 + inner.dimension : parent_port});
      }
    }
  }

  Routing route() const {
    Routing routing = address_by_digits(sides_, "nearest common ancestor");
    routing.most_hops = 2 * routing.address_bits + 1;
    routing.count_hops = [fields = fields_](Endpoint source, Endpoint sink) {
      unsigned hops = 1;
      for (const Route field : fields)
        hops += 2 * bit_width(((source ^ sink) & field) / (field & -field));
      return hops;
    };
    routing.program_routers(size(), [&](SwitchId node, RouterProgram& program) {
      node < leaves_ ? program_leaf(node, program) : program_inner(inner_[node - leaves_], program);
    });
    return routing;
  }

  Point place(SwitchId node) const {
    const bool is_alone = sides_.size() == 1;
    const double pitch = is_alone ? 1 : 2;
    const SwitchId leaf = node < leaves_ ? node : inner_[node - leaves_].first_leaf;
    const std::uint32_t row = leaf / sides_[0];
    std::array<double, 2> at{pitch * (leaf % sides_[0]), pitch * row};
    if (node >= leaves_) {
      const Inner& inner = inner_[node - leaves_];
      at[inner.dimension] += pitch * ((1U << inner.height) - 1) / 2;
      at[1 - inner.dimension] -=
          is_alone ? inner.height : 0.9 * inner.height / floor_log2(sides_[inner.dimension]);
    }
    return {at[0], at[1]};
  }

 private:
  struct Inner {
    unsigned dimension;
    unsigned height;
    unsigned bit;  // of the address, that picks a child
    SwitchId first_leaf;
    std::array<SwitchId, 2> children;
  };

  void plant_trees(unsigned dimension, unsigned shift) {
    fields_.push_back((sides_[dimension] - 1) << shift);
    std::vector<SwitchId> top(leaves_);  // of the subtree that starts at each leaf
    for (SwitchId leaf = 0; leaf < leaves_; ++leaf) top[leaf] = leaf;
    for (unsigned height = 1; height <= floor_log2(sides_[dimension]); ++height) {
      const unsigned bit = shift + height - 1;
      for (SwitchId leaf = 0; leaf < leaves_; ++leaf) {
        if ((leaf >> shift & low_bits(height)) != 0) continue;
        inner_.push_back({dimension, height, bit, leaf, {top[leaf], top[leaf | 1U << bit]}});
        top[leaf] = size() - 1;
      }
    }
  }

  void program_leaf(SwitchId leaf, RouterProgram& program) const {
    // The further the address agrees with the leaf's, the later the dimension.
    program.send({~Route{0}, leaf, leaf}, to_port(0, VcChoice::Eject));
    if (fields_.size() > 1)
      program.send({fields_[0], leaf & fields_[0], leaf & fields_[0]}, to_port(2));
    program.send({}, to_port(1));
  }

  void program_inner(const Inner& inner, RouterProgram& program) const {
    const Route above = fields_[inner.dimension] & ~static_cast<Route>(low_bits(inner.bit + 1));
    const Route own = inner.first_leaf & above;
    program.send_by_digit({above, own, own}, inner.bit, 2,
                          [](unsigned child) { return to_port(child); });
    program.send({}, to_port(parent_port));
  }

  std::vector<std::uint32_t> sides_;
  Endpoint leaves_;
  std::vector<Route> fields_;  // by dimension: its bits of an address
  std::vector<Inner> inner_;
};

}  // namespace

void check_mesh_of_trees(const FabricSpec& spec) {
  if (spec.sides.size() != 2 || !is_power_of_two(spec.endpoints)) {
    const auto nearest = [&](std::uint32_t side) {
      const unsigned bits = floor_log2(side * 3 / 2);
      return 1U << (spec.sides.size() == 1 ? (bits + 1) / 2 : bits);
    };
    throw InputError(
        fmt::format("there must be two sides, each a power of two; use mesh-of-trees:{}x{}",
                    nearest(spec.sides.front()), nearest(spec.sides.back())));
  }
}

Network mesh_of_trees(const FabricSpec& spec) {
  const auto forest = std::make_shared<const Forest>(spec.sides, spec.endpoints);
  Network network{forest->size()};
  forest->wire(network);
  network.position = [forest](SwitchId node) { return forest->place(node); };
  network.route = [forest](const Network&, const Permutation&) { return forest->route(); };
  return network;
}

Network tree(const FabricSpec& spec) { return mesh_of_trees(spec); }

}  // namespace weft::family
