#include "weft/tb/regress/baseline.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "weft/base/file_lock.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"

namespace weft {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr std::array<Named<std::optional<double> CaseFigures::*>, 2> figure_names{
    {{"latency", &CaseFigures::latency}, {"throughput", &CaseFigures::throughput}}};

}  // namespace

Baseline read_baseline(const fs::path& file) try {
  const json saved = json::parse(read_settings_file(file));
  if (saved.at("version") != 1) {
    throw InputError(fmt::format("{}: this Weft reads version 1 only; use the one that wrote it",
                                 file.string()));
  }
  Baseline baseline;
  for (const auto& [name, entry] : saved.at("cases").get<json::object_t>()) {
    CaseFigures& figures = baseline[name];
    for (const auto& [key, value] : entry.get<json::object_t>()) {
      const auto figure = at_place(
          file.string(), [&, &key = key] { return find_named("figure", key, figure_names).value; });
      figures.*figure = value.get<double>();
    }
  }
  return baseline;
} catch (const json::exception& error) {
  throw InputError(fmt::format("{} is not a baseline: {}; make one with --save-baseline",
                               quote(file.string()), error.what()));
}

void update_baseline(const fs::path& file, const std::vector<CaseResult>& results) try {
  // The file itself is replaced, so the lock is on its folder.
  const FileLock lock{fs::absolute(file).parent_path()};
  Baseline baseline = fs::exists(file) ? read_baseline(file) : Baseline{};
  for (const CaseResult& result : results) {
    if (result.status == CaseStatus::Passed) baseline[result.of->name] = result.figures;
  }
  json cases = json::object();
  for (const auto& [name, figures] : baseline) {
    json& entry = cases[name] = json::object();
    for (const auto& [key, figure] : figure_names) {
      if (figures.*figure) entry[std::string{key}] = *(figures.*figure);
    }
  }
  write_file(file, json{{"version", 1}, {"cases", cases}}.dump(2) + "\n");
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot write {}: {}; name a file in a writable folder",
                               quote(file.string()), error.code().message()));
}

}  // namespace weft
