#include "weft/tb/regress/regress.h"

#include <fmt/format.h>

#include <algorithm>

#include "commands.h"
#include "interrupt.h"
#include "json.h"
#include "progress.h"
#include "rows.h"

namespace weft::cli {
namespace {

using Results = std::vector<CaseResult>;

template <class Test>
std::size_t count(const Results& results, Test test) {
  return static_cast<std::size_t>(std::count_if(results.begin(), results.end(), test));
}

std::string summary_of(const Results& results) {
  std::string text = counted(results.size(), "case");
  const char* separator = ": ";
  for (const auto& [name, status] : case_status_names) {
    const std::size_t cases =
        count(results, [wanted = status](const CaseResult& one) { return one.status == wanted; });
    if (cases == 0) continue;
    const bool is_noun = status == CaseStatus::ExpectedFailure || status == CaseStatus::Error;
    text += std::exchange(separator, ", ") + counted(cases, name, is_noun ? "" : name);
  }
  return text;
}

void print_results(const Results& results, bool has_passed) {
  for (const CaseResult& result : results) {
    if (result.status == CaseStatus::Passed) continue;
    print_row(result.is_ok() ? "expected" : name_in(case_status_names, result.status),
              result.of->name);
    print_row("cause", fmt::format("{}: {}", result.check, result.message));
    result.is_ok() ? print_row("reason", result.of->expected.failure_reason)
                   : print_row("reproduce", result.reproduce);
    fmt::print("\n");
  }
  if (const std::size_t resumed =
          count(results, [](const CaseResult& one) { return one.is_resumed; })) {
    print_row("resumed",
              counted(resumed, "case") + " had ended before the last run was interrupted");
  }
  print_row("status", fmt::format("{}; {}", has_passed ? "ok" : "failed", summary_of(results)));
}

void print_results_as_json(const Results& results, bool has_passed) {
  Json json{{"status", has_passed ? "ok" : "failed"},
            {"failures", Json::array()},
            {"cases", Json::array()}};
  for (const CaseResult& result : results) {
    json["cases"].push_back({{"name", result.of->name},
                             {"status", name_in(case_status_names, result.status)},
                             {"latency", json_of(result.figures.latency)},
                             {"throughput", json_of(result.figures.throughput)},
                             {"seconds", result.seconds},
                             {"resumed", result.is_resumed}});
    if (result.is_ok()) continue;
    json["failures"].push_back({{"case", result.of->name},
                                {"check", result.check},
                                {"message", result.message},
                                {"reproduce", result.reproduce}});
  }
  print_json(json);
}

}  // namespace

int regress_command(const CommandLine& line) {
  RegressOptions options;
  for (const Assignment& given : line.options) assign(options, given, regress_keys());
  const Suite suite = read_suite(line.suite);
  say_on_interrupt("\nweft: interrupted; the same command resumes the suite\n");
  const Results results =
      run_suite(suite, options, std::filesystem::canonical("/proc/self/exe"), suite_progress());
  say_on_interrupt("");
  const bool has_passed = count(results, [](const CaseResult& one) { return !one.is_ok(); }) == 0;
  (line.json ? print_results_as_json : print_results)(results, has_passed);
  return has_passed ? Passed : DesignFailed;
}

}  // namespace weft::cli
