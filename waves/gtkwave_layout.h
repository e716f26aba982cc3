#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "weft/waves/focus.h"
#include "weft/waves/gtkwave_file.h"

namespace weft {

/// Saves a GtkwaveFile for a fabric's `vcd`, with each signal once for each of `views`.
std::optional<std::filesystem::path> write_gtkwave_layout(
    const std::filesystem::path& vcd, const Focus& focus,
    const std::vector<std::string_view>& views, const Netlist& netlist);

}  // namespace weft
