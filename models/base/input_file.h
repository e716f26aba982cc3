#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft {

/// The whole of a file. Throws InputError.
std::string read_file(const std::filesystem::path& path);

/// What is in a folder, in order of name. It is empty if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace weft
