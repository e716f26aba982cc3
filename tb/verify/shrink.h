#pragma once

#include "weft/tb/verify/session.h"

namespace weft {

/// A stimulus that fails, and how.
struct FailingCase {
  Stimulus stimulus;
  Fault fault;
};

/// Takes away packets, beats, stalls, gaps and time for as long as some check still fails, until
/// no one such step is left or a fixed effort is spent. The result is the same on every run.
FailingCase shrink(const Rig& rig, FailingCase failing);

}  // namespace weft
