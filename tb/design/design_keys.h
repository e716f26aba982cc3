#pragma once

#include "weft/tb/design/design_spec.h"
#include "weft/tb/settings/toml_file.h"

namespace weft {

/// The keys at the top level of a design's TOML file, other than its files.
const KeysOf<DesignSpec>& design_keys();

/// Applies one of that file's tables. Throws InputError.
void apply_design_table(DesignSpec& design, const TomlTable& table);

/// A TOML value as Verilog has it, where true is 1.
inline std::string parameter_text(const std::string& value) {
  return value == "true" ? "1" : (value == "false" ? "0" : value);
}

/// No pins for "", "none" or false.
PinTerms pin_terms_of(const Assignment& given);

}  // namespace weft
