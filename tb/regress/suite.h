#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace weft {

/// What a case must meet, beyond passing.
struct Expectations {
  std::optional<double> max_latency;
  std::optional<double> max_p99;
  std::optional<double> min_throughput;
  double tolerance = 0.05;  ///< by which a figure may be worse than its baseline
  double timeout_seconds = 600;
  std::string failure_reason;  ///< not empty if it is known to fail
  std::string failing_check;   ///< if not empty, the only one that it may fail
};

/// One point of a suite's matrix: a command of Weft's.
struct Case {
  std::string group;  ///< the name of the table that it comes from
  std::string name;   ///< that, and the value on each axis
  std::vector<std::string> arguments;
  Expectations expected;
  /// What it reads other than through Verilator, which lists the rest.
  std::vector<std::filesystem::path> inputs;
};

struct Suite {
  std::filesystem::path file;  ///< the cases run in its folder
  std::filesystem::path baseline;
  std::vector<Case> cases;
};

/// Every case's settings are checked now. Throws InputError.
Suite read_suite(const std::filesystem::path& file);

}  // namespace weft
