#pragma once

#include <map>
#include <string_view>
#include <vector>

#include "weft/tb/settings/keys.h"

namespace weft {

/// What is set at one level: in a spec, in a file, or by options. Ordered as the table of keys is.
using Level = std::map<const Key*, Assignment>;

/// Throws InputError if the key is unknown, or is set at that level already.
void add(Level& level, const Assignment& given);

bool sets(const Level& level, std::string_view name);

/// What holds once each level has overridden those before it. The last is the options.
Level choose_among(const std::vector<Level>& levels);

}  // namespace weft
