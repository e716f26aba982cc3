#pragma once

#include <string>
#include <vector>

#include "weft/tb/settings/level.h"
#include "weft/topology/fabric_spec.h"

namespace weft {

/// The fabric's family and size, and the levels of settings that came with it, weakest first.
struct Description {
  FabricSpec fabric;
  std::string place;  ///< empty for a graph or an FNN, whose errors name their own lines
  std::vector<Level> levels;
};

/// Reads a spec such as "omega:8,depth=2", or the TOML file of that name. Throws InputError.
Description read_description(const std::string& fabric);

}  // namespace weft
