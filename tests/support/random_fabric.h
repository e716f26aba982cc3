#pragma once

#include <cstdint>
#include <string>

#include "support/scratch.h"

// Settings as they are typed, drawn from a seed.
namespace weft::test {

/// A network of 2x2 switches, with 2 to 2^`most_address_bits` endpoints.
std::string random_hardware(std::uint64_t seed, unsigned most_address_bits);

/// Seeds take the families in turn, graphs and FNNs among them, whose files go into the folder.
std::string random_fabric(std::uint64_t seed, const Scratch& folder);

/// Options to follow the fabric.
std::string random_traffic(std::uint64_t seed, const std::string& fabric);

}  // namespace weft::test
