#pragma once

#include <string>
#include <vector>

#include "weft/tb/regress/case_result.h"

namespace weft {

/// The results as JUnit's XML. An expected failure is a skipped test.
std::string junit_text(const Suite& suite, const std::vector<CaseResult>& results);

}  // namespace weft
