#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "weft/tb/run.h"
#include "weft/tb/settings/settings.h"

namespace weft::test {

/// From a fabric and options as they are typed: "omega:8 --load 0.5". Every option takes a value.
Settings settings_of(const std::string& words);

/// Runs those settings in this process.
RunResult simulate(const std::string& words);

/// Hardware and traffic settings drawn from `seed`, in the same form. The fabric has 2 to
/// 2^`most_address_bits` endpoints.
std::string random_hardware(std::uint64_t seed, unsigned most_address_bits);
std::string random_traffic(std::uint64_t seed, const std::string& fabric);

/// One or more small fabrics of every family, with varied hardware settings.
const std::vector<std::string>& small_fabrics();

}  // namespace weft::test
