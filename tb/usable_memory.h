#pragma once

#include <filesystem>

namespace weft {

/// The bytes that this process may take: the least of the machine's memory, its own limits, and
/// those of its container or batch job. `root` is where /proc and /sys are.
double usable_memory_bytes(const std::filesystem::path& root = "/");

}  // namespace weft
