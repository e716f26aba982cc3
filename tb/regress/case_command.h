#pragma once

#include <string_view>
#include <vector>

#include "weft/tb/regress/suite.h"
#include "weft/tb/settings/assignment.h"

// A case with a fabric is `weft run`, and any other is `weft verify`.
namespace weft {

/// "fabric", "files", and the options of both commands.
std::vector<std::string_view> case_keys();

/// Whether a case takes that key from the suite. Traffic would replace the full test of a design
/// alone, so such a case must ask for it itself.
bool takes_default(const std::string& key, bool has_fabric, bool has_design);

/// Whether a list of values makes a case for each. Otherwise the option itself takes a list.
bool is_axis(const std::string& key);

/// A case's arguments and inputs, and a name for its group. Throws InputError.
Case command_for(const Assignments& given, const std::string& place);

}  // namespace weft
