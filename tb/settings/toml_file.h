#pragma once

#include <filesystem>
#include <vector>

#include "weft/tb/settings/settings.h"

namespace weft {

/// The keys of a TOML file, each with its value as text and its line. Throws InputError.
std::vector<Assignment> read_toml_file(const std::filesystem::path& path);

}  // namespace weft
