#include "weft/tb/regress/case_result.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace weft {
namespace {

using nlohmann::json;

CaseFigures figures_in(const json& output) {
  const auto first_of = [&](std::initializer_list<const char*> pointers) -> std::optional<double> {
    for (const char* text : pointers) {
      const json::json_pointer pointer{text};
      if (output.contains(pointer) && output[pointer].is_number())
        return output[pointer].get<double>();
    }
    return std::nullopt;
  };
  if (output.contains("throughput"))
    return {first_of({"/idle_latency/max"}), {}, first_of({"/throughput/uniform"})};
  return {first_of({"/latency/mean"}), first_of({"/latency/p99"}), first_of({"/accepted_load"})};
}

void fail(CaseResult& result, std::string check, std::string message,
          CaseStatus status = CaseStatus::Failed) {
  if (result.status != CaseStatus::Passed) return;
  result.status = status;
  result.check = std::move(check);
  result.message = std::move(message);
}

void read_ending(const CaseEnding& ending, CaseResult& result) {
  if (!ending.exit_status) {
    return fail(result, "timeout",
                fmt::format("it was stopped after {:g} s", result.of->expected.timeout_seconds));
  }
  const json output = json::parse(ending.output, nullptr, /*allow_exceptions=*/false);
  if (!output.is_object() || *ending.exit_status > 2) {
    return fail(result, "crash",
                fmt::format("it ended with status {} and no result", *ending.exit_status),
                CaseStatus::Error);
  }
  if (output.contains("message"))
    return fail(result, "error", output["message"], CaseStatus::Error);
  if (output.contains("replay")) result.reproduce = output.value("reproduce", "");
  for (const json& failure : output.value("failures", json::array()))
    fail(result, failure["check"], failure["message"]);
  if (result.status == CaseStatus::Passed) result.figures = figures_in(output);
}

/// A figure that is missing, as the latency of a saturated run is, meets no limit.
void hold_to(CaseResult& result, const char* check, const char* name, std::optional<double> figure,
             std::optional<double> limit, bool is_most, const std::string& whose) {
  if (!limit || (figure && (is_most ? *figure <= *limit : *figure >= *limit))) return;
  fail(result, check,
       figure ? fmt::format("{} {:.4g} is {} {:.4g}, {}", name, *figure,
                            is_most ? "above" : "below", *limit, whose)
              : fmt::format("it has no {} to hold to {:.4g}, {}; it may be saturated", name, *limit,
                            whose));
}

void hold_to_baseline(CaseResult& result, const Baseline& baseline) {
  const auto saved = baseline.find(result.of->name);
  if (saved == baseline.end()) {
    // Or a new axis, which renames cases, would end the comparison unnoticed.
    if (result.of->expected.failure_reason.empty())
      fail(result, "baseline", "it is not in the baseline; use --save-baseline");
    return;
  }
  const double tolerance = result.of->expected.tolerance;
  const auto compare = [&](const char* name, std::optional<double> CaseFigures::*figure,
                           double sign) {
    const std::optional<double> before = saved->second.*figure;
    if (!before) return;
    hold_to(
        result, "baseline", name, result.figures.*figure, *before * (1 + sign * tolerance),
        sign > 0,
        fmt::format("which is {:g}% worse than the baseline's {:.4g}", 100 * tolerance, *before));
  };
  compare("latency", &CaseFigures::latency, 1);
  compare("throughput", &CaseFigures::throughput, -1);
}

}  // namespace

CaseResult judge_case(const Case& of, const CaseEnding& ending,
                      const std::optional<Baseline>& baseline) {
  CaseResult result;
  result.of = &of;
  result.seconds = ending.seconds;
  read_ending(ending, result);
  const Expectations& expected = of.expected;
  const CaseFigures figures = result.figures;
  hold_to(result, "latency", "latency", figures.latency, expected.max_latency, true, "the limit");
  hold_to(result, "latency", "p99 latency", figures.p99, expected.max_p99, true, "the limit");
  hold_to(result, "throughput", "throughput", figures.throughput, expected.min_throughput, false,
          "the limit");
  if (baseline) hold_to_baseline(result, *baseline);

  if (expected.failure_reason.empty()) return result;
  const bool is_as_expected = expected.failing_check.empty()
                                  ? result.check != "timeout"
                                  : result.check == expected.failing_check;
  if (result.status == CaseStatus::Failed && is_as_expected)
    result.status = CaseStatus::ExpectedFailure;
  fail(result, "unexpected_pass", "it passes, and is expected to fail: " + expected.failure_reason);
  return result;
}

}  // namespace weft
