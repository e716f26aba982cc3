#pragma once

#include <array>
#include <functional>
#include <string_view>

#include "weft/topology/network.h"

namespace weft {

struct Family {
  /// What describes one, apart from its size.
  enum class Shape : std::uint8_t { Plain, BySides, Radix, Clos };

  std::string_view name;
  Shape shape;
  /// Throws InputError, with the nearest sizes, if the family has no such fabric.
  void (*check)(const FabricSpec&);
  Network (*build)(const FabricSpec&);
  /// So many arcs at least, known before they are made. Null if an endpoint has only a few.
  std::uint64_t (*least_arcs)(const FabricSpec&) = nullptr;
  bool routes_permutations = false;  ///< its routes depend on which one the traffic is
};

namespace family {

void any_size(const FabricSpec& spec);
void power_of_radix(const FabricSpec& spec);  ///< the radix is 2 unless the spec has one
void cycles_on_cube(const FabricSpec& spec);  ///< d * 2^d
void check_benes(const FabricSpec& spec);
void check_clos(const FabricSpec& spec);
void check_complete(const FabricSpec& spec);
void check_custom(const FabricSpec& spec);
void check_fnn(const FabricSpec& spec);
void check_mesh_of_trees(const FabricSpec& spec);

/// The n for which the size is radix^n.
unsigned digit_count(const FabricSpec& spec);

/// So many arcs for each endpoint, and each digit of its number but one.
template <unsigned Arcs>
std::uint64_t arcs_by_digit(const FabricSpec& spec) {
  return std::uint64_t{Arcs} * spec.endpoints * (digit_count(spec) - 1);
}
std::uint64_t arcs_of_clos(const FabricSpec& spec);
std::uint64_t arcs_of_complete(const FabricSpec& spec);
std::uint64_t arcs_of_mesh(const FabricSpec& spec);

/// Throws InputError if a fabric would have too many links to hold in memory.
void require_link_count(std::uint64_t links);

/// An Aggregate Function Network alone carries no packets, so this throws InputError.
Network afn(const FabricSpec& spec);
Network baseline(const FabricSpec& spec);
Network benes(const FabricSpec& spec);
Network bus(const FabricSpec& spec);
Network butterfly(const FabricSpec& spec);
Network clos(const FabricSpec& spec);
Network complete(const FabricSpec& spec);
Network crossbar(const FabricSpec& spec);
Network cube_connected_cycles(const FabricSpec& spec);
Network custom(const FabricSpec& spec);
Network de_bruijn(const FabricSpec& spec);
Network fat_tree(const FabricSpec& spec);
Network fly(const FabricSpec& spec);
Network fnn(const FabricSpec& spec);
Network hypercube(const FabricSpec& spec);
Network mesh(const FabricSpec& spec);
Network mesh_of_trees(const FabricSpec& spec);
Network omega(const FabricSpec& spec);
Network shuffle_exchange(const FabricSpec& spec);
Network star(const FabricSpec& spec);
Network tdm_bus(const FabricSpec& spec);
Network torus(const FabricSpec& spec);
Network tree(const FabricSpec& spec);
Network wrapped_butterfly(const FabricSpec& spec);

}  // namespace family

inline constexpr auto families = [] {
  using namespace family;
  constexpr auto plain = Family::Shape::Plain;
  return std::array<Family, 24>{{
      {"omega", plain, power_of_radix, omega, arcs_by_digit<1>},
      {"butterfly", plain, power_of_radix, butterfly, arcs_by_digit<2>},
      {"fly", Family::Shape::Radix, power_of_radix, fly, arcs_by_digit<1>},
      {"baseline", plain, power_of_radix, baseline, arcs_by_digit<1>},
      {"benes", plain, check_benes, benes, arcs_by_digit<2>, true},
      {"clos", Family::Shape::Clos, check_clos, clos, arcs_of_clos, true},
      {"crossbar", plain, any_size, crossbar},
      {"bus", plain, any_size, bus},
      {"tdm-bus", plain, any_size, tdm_bus},
      {"star", plain, any_size, star},
      {"complete", plain, check_complete, complete, arcs_of_complete},
      {"linear", plain, any_size, mesh},
      {"ring", plain, any_size, torus},
      {"mesh", Family::Shape::BySides, any_size, mesh, arcs_of_mesh},
      {"torus", Family::Shape::BySides, any_size, torus, arcs_of_mesh},
      {"hypercube", plain, power_of_radix, hypercube, arcs_by_digit<1>},
      {"tree", plain, power_of_radix, tree},
      {"fat-tree", Family::Shape::Radix, power_of_radix, fat_tree, arcs_by_digit<2>},
      {"mesh-of-trees", Family::Shape::BySides, check_mesh_of_trees, mesh_of_trees},
      {"ccc", plain, cycles_on_cube, cube_connected_cycles},
      {"wrapped-butterfly", plain, cycles_on_cube, wrapped_butterfly},
      {"shuffle-exchange", plain, power_of_radix, shuffle_exchange},
      {"de-bruijn", plain, power_of_radix, de_bruijn},
      {"afn", plain, any_size, afn},
  }};
}();

inline constexpr Family custom_family{"graph", Family::Shape::Plain, family::check_custom,
                                      family::custom};

inline constexpr Family fnn_family{"fnn", Family::Shape::Plain, family::check_fnn, family::fnn};

/// One more than the highest switch that the graph names. Throws InputError if that is too many.
SwitchId count_switches(const CustomGraph& graph);

}  // namespace weft
