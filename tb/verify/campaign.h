#pragma once

#include "weft/tb/verify/verdict.h"
#include "weft/tb/verify/verify_settings.h"

namespace weft {

/// Runs what the options ask for on a rig, and gives the verdict. It saves a replay and a waveform
/// of any failure.
Verdict run_campaign(const Rig& rig, const VerifyOptions& options);

}  // namespace weft
