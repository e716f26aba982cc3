#pragma once

#include <memory>

#include "weft/tb/verify/verdict.h"
#include "weft/tb/verify/verify_settings.h"

// A fault of the design is part of the verdict. Bad input throws InputError.
namespace weft {

/// Probes a design that was built with instruments, runs every check, and shrinks and saves any
/// failure. A `reference`, such as a SystemcDut, is compared with it as the options say.
Verdict verify(const Design& design, const VerifyOptions& options = {}, Dut* reference = nullptr);

/// All of `weft verify`: builds the design and whatever it is compared with, and verifies it.
class Verification {
 public:
  explicit Verification(VerifySettings settings, const OnBuild& on_build = {});

  Verdict run() const;

  const VerifySettings& settings() const { return settings_; }
  const Design& design() const { return design_; }
  std::vector<FileRead> files_read() const;

 private:
  VerifySettings settings_;
  Design design_;
  std::optional<Design> revision_;
};

}  // namespace weft
