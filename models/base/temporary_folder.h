#pragma once

#include "weft/base/transient.h"

namespace weft {

/// A new folder in the system's place for those, which is removed with all that is in it.
class TemporaryFolder : public Transient {
 public:
  /// Throws InputError.
  TemporaryFolder();
};

}  // namespace weft
