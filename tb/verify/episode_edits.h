#pragma once

#include <array>
#include <functional>
#include <vector>

#include "weft/tb/verify/session.h"

namespace weft {

using Edit = std::function<void(Episode&)>;

/// Lists the edits of one kind that would make this episode smaller, the boldest first.
using EditKind = std::vector<Edit> (*)(const Episode&, const Rig&);

extern const std::array<EditKind, 7> edit_kinds;

}  // namespace weft
