#pragma once

#include <string>

#include "weft/tb/verify/verify.h"

namespace weft::cli {

/// A finished verification, to be printed.
struct VerdictReport {
  const Verification& verification;
  const Verdict& verdict;
  std::string reproduce;      ///< a command, if it failed
  std::filesystem::path log;  ///< empty if there is none
};

void print_as_text(const VerdictReport& report);
void print_as_json(const VerdictReport& report);

/// As "flush_i = 0".
std::vector<std::string> describe_tie_offs(const PortMap& ports);

}  // namespace weft::cli
