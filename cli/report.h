#pragma once

#include <string>
#include <vector>

#include "weft/tb/simulation.h"

namespace weft::cli {

/// A finished run, to be printed.
struct Report {
  const Simulation& simulation;
  const RunResult& result;
  const std::vector<std::string>& command;  ///< the words that made the run, and so reproduce it
  std::filesystem::path log;                ///< of a user's switch; empty if there is none
};

void print_as_text(const Report& report);
void print_as_json(const Report& report);

}  // namespace weft::cli
