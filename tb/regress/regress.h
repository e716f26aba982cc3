#pragma once

#include <filesystem>
#include <functional>
#include <vector>

#include "weft/tb/regress/case_result.h"
#include "weft/tb/regress/regress_options.h"

namespace weft {

/// Told of each case as it ends, and of how many there are in all.
using OnCase = std::function<void(const CaseResult& result, std::size_t total)>;

/// Runs each case as a process of `program`, which is weft, so that none can stop another.
/// The results are those of this shard, in order, and the suite must outlive them. Throws
/// InputError.
std::vector<CaseResult> run_suite(const Suite& suite, const RegressOptions& options,
                                  const std::filesystem::path& program, const OnCase& on_case = {});

}  // namespace weft
