#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "weft/waves/focus.h"

namespace weft {

/// Writes the GTKWave save file for `vcd`, beside it, with each signal once for each of `views`.
/// A file there that Weft did not write is the user's own layout: it is kept, and the result is
/// empty.
std::optional<std::filesystem::path> write_gtkwave_layout(
    const std::filesystem::path& vcd, const Focus& focus,
    const std::vector<std::string_view>& views, const Netlist& netlist);

/// Throws InputError now if that would.
void require_writable_layout(const std::filesystem::path& vcd);

/// Where that file goes.
std::filesystem::path gtkwave_layout_path(const std::filesystem::path& vcd);

}  // namespace weft
