#pragma once

#include <filesystem>
#include <string>

namespace weft {

/// The whole of a file. Throws InputError.
std::string read_file(const std::filesystem::path& path);

}  // namespace weft
