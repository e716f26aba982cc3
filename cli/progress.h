#pragma once

#include "weft/tb/simulation.h"

namespace weft::cli {

/// Reports builds on standard error, and if that is a terminal, the cycle that a long run is at.
/// The line of progress is wiped when the result goes out of scope.
Progress terminal_progress(const Settings& settings);

}  // namespace weft::cli
