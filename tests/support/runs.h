#pragma once

#include <string>
#include <vector>

#include "weft/tb/run.h"
#include "weft/tb/settings/settings.h"

namespace weft::test {

/// From a fabric and options as they are typed: "omega:8 --load 0.5". Every option takes a value.
Settings settings_of(const std::string& words);

/// Runs those settings in this process.
RunResult simulate(const std::string& words);

/// One or more small fabrics of every family, with varied hardware settings.
const std::vector<std::string>& small_fabrics();

}  // namespace weft::test
