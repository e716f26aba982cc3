#pragma once

#include <cstdint>
#include <limits>

namespace weft {

using Cycle = std::uint64_t;
using Endpoint = std::uint32_t;
using Port = std::uint8_t;

/// A packet's header. Each switch consumes its top bit.
using Route = std::uint32_t;

inline constexpr Cycle never = std::numeric_limits<Cycle>::max();

}  // namespace weft
