#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "weft/base/text.h"
#include "weft/base/types.h"

namespace weft {

struct Family;

enum class Arbitration : std::uint8_t { RoundRobin, FixedPriority };

inline constexpr std::array<Named<Arbitration>, 2> arbitration_names{{
    {"round-robin", Arbitration::RoundRobin},
    {"fixed", Arbitration::FixedPriority},
}};

/// Everything that decides a fabric's hardware.
struct FabricSpec {
  /// Throws InputError if there is no such family, or it has no fabric of that size.
  FabricSpec(std::string_view family_name, std::uint64_t endpoint_count);

  const Family* family;
  Endpoint endpoints;
  unsigned depth_flits = 4;
  unsigned data_bits = 32;
  Arbitration arbitration = Arbitration::RoundRobin;
  unsigned link_stages = 0;      ///< on each link between two switches
  unsigned endpoint_stages = 0;  ///< on each link from a source or to a sink
};

inline constexpr Endpoint max_endpoints = 1U << 20;
inline constexpr unsigned max_data_bits = 512;

/// Throws InputError if a parameter is out of range.
void validate(const FabricSpec& spec);

/// The family and size, as in "omega:8".
std::string name_of(const FabricSpec& spec);

/// Throws InputError unless a fabric of `endpoints` has this one.
inline void require_endpoint(Endpoint endpoint, Endpoint endpoints) {
  require_range("endpoint", endpoint, 0, endpoints - 1);
}

}  // namespace weft
