#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "weft/base/text.h"
#include "weft/base/types.h"
#include "weft/topology/fnn_wiring.h"

namespace weft {

struct Family;

/// Switches are numbered from 0, stage by stage where there are stages.
using SwitchId = std::uint32_t;

enum class Arbitration : std::uint8_t { RoundRobin, FixedPriority };

inline constexpr std::array<Named<Arbitration>, 2> arbitration_names{{
    {"round-robin", Arbitration::RoundRobin},
    {"fixed", Arbitration::FixedPriority},
}};

/// A link of a graph, between two switches.
struct Edge {
  SwitchId from;
  SwitchId to;
  bool is_two_way = true;
  std::optional<unsigned> stages{};  ///< none for FabricSpec::link_stages
};

/// A graph that the user gives. Its switches are those from 0 to the highest that it names.
struct CustomGraph {
  std::vector<Edge> edges;
  std::vector<SwitchId> endpoints;  ///< the switch of each; empty for one on every switch
  /// For messages: where each edge and endpoint was written, and the graph as a whole.
  std::vector<std::string> edge_places{};
  std::vector<std::string> endpoint_places{};
  std::string place = "graph";
};

/// The switches of a fabric that are a user's own, its guests. Their ports are streams.
struct GuestPlaces {
  std::vector<bool> is_guest;   ///< by switch; empty if there are none
  unsigned latency_cycles = 0;  ///< at most, when idle
  unsigned capacity_flits = 0;  ///< of each port, roughly
};

/// Everything that decides a fabric's hardware.
struct FabricSpec {
  /// These throw InputError for an unknown family or an absurd size. validate() checks the rest.
  FabricSpec(std::string_view family_name, std::uint64_t endpoint_count);
  FabricSpec(std::string_view family_name, const std::vector<std::uint64_t>& side_lengths);
  explicit FabricSpec(CustomGraph custom);
  explicit FabricSpec(FnnWiring wiring);

  /// The streams of each endpoint, each way, and so the most flits that it sends in a cycle.
  unsigned lanes() const { return fnn ? fnn->nics : 1; }

  const Family* family;
  std::vector<std::uint32_t> sides;  ///< of a grid, the fastest-varying first; else {endpoints}
  Endpoint endpoints = 1;
  CustomGraph graph;
  std::shared_ptr<const FnnWiring> fnn;  ///< null for any other family
  std::optional<unsigned> radix;
  std::optional<unsigned> clos_edge_ports;
  std::optional<unsigned> clos_middle_switches;

  std::optional<unsigned> depth_flits;  ///< by default 4, or what credit links need for full rate
  std::optional<unsigned> vcs;          ///< by default as many as the routing needs
  unsigned data_bits = 32;
  Arbitration arbitration = Arbitration::RoundRobin;
  unsigned link_stages = 0;      ///< on each link between two switches
  unsigned endpoint_stages = 0;  ///< on each link from a source or to a sink
  std::vector<Edge> failed_links;
  bool allow_deadlock = false;
  bool up_down = false;  ///< where routing is by table, take up*/down* paths
  GuestPlaces guests;
};

inline constexpr Endpoint max_endpoints = 1U << 20;
inline constexpr unsigned max_data_bits = 512;
inline constexpr unsigned max_router_depth_flits = 64;
inline constexpr unsigned max_link_stages = 64;

/// Throws InputError if a parameter is out of range, whatever the others are.
void validate_ranges(const FabricSpec& spec);

/// The same, and if the family has no fabric of this size and shape.
void validate(const FabricSpec& spec);

/// The family, size and shape, as in "omega:8" or "fly:64,radix=4".
std::string name_of(const FabricSpec& spec);

/// Throws InputError unless a fabric of `endpoints` has this one.
inline void require_endpoint(Endpoint endpoint, Endpoint endpoints) {
  require_range("endpoint", endpoint, 0, endpoints - 1);
}

}  // namespace weft
