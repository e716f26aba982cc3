#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "weft/tb/design/design_spec.h"

namespace weft {

/// A TOML file, to be saved in `folder`, with the design's sources and the pins found so far.
/// Its comments give the `doubts`, every pin, and the keys that are most often needed.
std::string draft_of(const DesignSpec& design, const RtlModule& module,
                     const std::vector<std::string>& doubts, const std::filesystem::path& folder);

}  // namespace weft
