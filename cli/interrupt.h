#pragma once

#include <filesystem>

namespace weft::cli {

/// Deletes this file if a signal such as Ctrl-C ends the process, which runs no destructor.
void remove_on_interrupt(const std::filesystem::path& path);

}  // namespace weft::cli
