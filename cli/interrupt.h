#pragma once

#include <functional>

namespace weft::cli {

/// From now on Ctrl-C, a request to terminate or a closed pipe removes all unfinished files as it
/// ends the process.
void clean_up_on_signals();

/// Has that also print `line`, which must last, on standard error.
void say_on_interrupt(const char* line);

/// From now on Ctrl-C, or a request to terminate, only makes the returned function true.
std::function<bool()> catch_interrupt();

}  // namespace weft::cli
