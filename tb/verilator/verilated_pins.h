#pragma once

#include <functional>
#include <string>

#include "weft/tb/verilator/rtl_module.h"

namespace weft {

/// The pins of a top module, from the header that Verilator wrote for it, and laid out. An inout
/// counts as an input. Later versions of Verilator leave the direction of an unpacked array out of
/// the header, and for those `syntax_tree` is called, to give the output of --json-only.
RtlModule read_verilated_pins(const std::string& header,
                              const std::function<std::string()>& syntax_tree);

}  // namespace weft
