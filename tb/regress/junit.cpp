#include "weft/tb/regress/junit.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/property_tree/xml_parser.hpp>
#include <sstream>

namespace weft {
namespace {

using boost::property_tree::ptree;

void set(ptree& element, const std::string& attribute, const std::string& text) {
  element.put("<xmlattr>." + attribute, on_one_line(text));
}

ptree element_of(const CaseResult& result, const std::string& suite_name) {
  ptree test;
  set(test, "classname", suite_name + "." + result.of->group);
  set(test, "name", result.of->name);
  set(test, "time", fmt::format("{:.3f}", result.seconds));
  if (result.status == CaseStatus::ExpectedFailure) {
    set(test.put("skipped", ""), "message",
        fmt::format("expected to fail: {}; {}: {}", result.of->expected.failure_reason,
                    result.check, result.message));
  } else if (!result.is_ok()) {
    ptree& failure = test.put(result.status == CaseStatus::Error ? "error" : "failure", "");
    set(failure, "type", result.check);
    set(failure, "message", result.message + "; to reproduce: " + result.reproduce);
  }
  return test;
}

}  // namespace

std::string junit_text(const Suite& suite, const std::vector<CaseResult>& results) {
  const auto count = [&](CaseStatus status) {
    return fmt::to_string(
        std::count_if(results.begin(), results.end(),
                      [&](const CaseResult& result) { return result.status == status; }));
  };
  ptree document;
  ptree& tests = document.put("testsuites.testsuite", "");
  set(tests, "name", suite.file.stem());
  set(tests, "tests", fmt::to_string(results.size()));
  set(tests, "failures", count(CaseStatus::Failed));
  set(tests, "errors", count(CaseStatus::Error));
  set(tests, "skipped", count(CaseStatus::ExpectedFailure));
  for (const CaseResult& result : results)
    tests.add_child("testcase", element_of(result, suite.file.stem()));
  std::ostringstream text;
  write_xml(text, document, boost::property_tree::xml_writer_make_settings<std::string>(' ', 2));
  return text.str();
}

}  // namespace weft
