#pragma once

#include <filesystem>
#include <vector>

#include "weft/tb/regress/case_result.h"

// A baseline is a JSON file. Whatever cannot be read or written throws InputError.
namespace weft {

Baseline read_baseline(const std::filesystem::path& file);

/// Those that passed replace their own entries. The rest stay, so shards can share one file.
void update_baseline(const std::filesystem::path& file, const std::vector<CaseResult>& results);

}  // namespace weft
