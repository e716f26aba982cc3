#pragma once

#include "weft/tb/verify/beat_matcher.h"
#include "weft/tb/verify/ledger.h"

namespace weft {

/// Works out what went wrong, for a beat at `output` that is not the next of any flow there.
/// If it is a later beat of one, this returns the beat that it passed, since only time will tell
/// whether that is lost or late. Otherwise it throws DesignFault.
BeatPlace diagnose(const Flit& seen, unsigned output, const Ledger& ledger,
                   const BeatMatcher& matcher);

/// Throws DesignFault for a beat whose `field` is not as it should be.
[[noreturn]] void report_field(const std::string& beat, Role field, const Flit& wanted,
                               const Flit& seen);

}  // namespace weft
