#pragma once

#include "weft/tb/settings/settings.h"

namespace weft {

/// One that describes the hardware can be in a spec too. Ranges are left to validate().
using Key = KeyOf<Settings>;

const KeysOf<Settings>& keys();

}  // namespace weft
