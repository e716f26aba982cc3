#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "weft/base/text.h"
#include "weft/tb/regress/suite.h"

namespace weft {

/// For `weft run` and for chosen traffic, the mean latency and the accepted load. For the full test
/// of `weft verify`, the idle latency and the throughput under uniform traffic.
struct CaseFigures {
  std::optional<double> latency;  ///< none if it saturated
  std::optional<double> p99;
  std::optional<double> throughput;
};

enum class CaseStatus : std::uint8_t {
  Passed,
  ExpectedFailure,
  Failed,
  Error,  ///< it could not be built, or it crashed
};

inline constexpr std::array<Named<CaseStatus>, 4> case_status_names{{
    {"passed", CaseStatus::Passed},
    {"expected failure", CaseStatus::ExpectedFailure},
    {"failed", CaseStatus::Failed},
    {"error", CaseStatus::Error},
}};

struct CaseResult {
  bool is_ok() const { return status <= CaseStatus::ExpectedFailure; }

  const Case* of = nullptr;
  CaseStatus status = CaseStatus::Passed;
  std::string check;  ///< that failed: one of the command's own, or a limit, "timeout", "crash"...
  std::string message;
  std::string reproduce;  ///< a command, in the suite's folder
  CaseFigures figures;
  double seconds = 0;
  bool is_resumed = false;
};

/// How a case's process ended.
struct CaseEnding {
  std::optional<int> exit_status;  ///< none if it ran out of time
  std::string output;
  double seconds;
};

/// By the name of the case.
using Baseline = std::map<std::string, CaseFigures>;

/// Holds an ending to the case's limits, to any baseline, and to what is expected.
CaseResult judge_case(const Case& of, const CaseEnding& ending,
                      const std::optional<Baseline>& baseline);

}  // namespace weft
