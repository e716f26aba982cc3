#include "weft/tb/regress/case_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "weft/base/input_file.h"
#include "weft/tb/design/design_keys.h"
#include "weft/tb/settings/keys.h"
#include "weft/tb/verify/verify_settings.h"
#include "weft/tb/verilator/block_builder.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

Assignment named(const std::string& key) { return {key, {}, ""}; }

void check_run(const Assignment& fabric, const Assignments& options, Case& made) {
  const fs::path file = fabric.folder / fabric.value();
  const bool is_file = !contains(fabric.value(), ":") || fs::is_regular_file(file);
  const Settings settings = read_settings(is_file ? file.string() : fabric.value(), options);
  if (!settings.design.empty()) read_design_spec(settings.design);
  made.inputs = files_in(settings.rtl_folder.empty() ? own_rtl_folder() : settings.rtl_folder);
  if (is_file) made.inputs.push_back(file);
}

}  // namespace

std::vector<std::string_view> case_keys() {
  std::set<std::string_view> names{"fabric", "files"};
  for (const Key& key : keys()) names.insert(key.name);
  for (const auto& key : design_keys()) names.insert(key.name);
  for (const auto& key : verify_keys()) names.insert(key.name);
  // Each case has a folder of its own, and parameters have a table.
  for (const char* taken : {"out", "vcd", "parameter"}) names.erase(taken);
  return {names.begin(), names.end()};
}

bool is_option_of(bool has_fabric, const std::string& key) {
  const Key* const of_run = key_for(named(key), keys());
  if (key == "design" || key == "files" || key == "fabric") return true;
  if (has_fabric) return of_run != nullptr;
  return (of_run != nullptr && takes_run_key(*of_run)) ||
         key_for(named(key), design_keys()) != nullptr ||
         key_for(named(key), verify_keys()) != nullptr;
}

bool is_axis(const std::string& key) {
  const auto takes_list = [&](const auto& table) {
    const auto* const found = key_for(named(key), table);
    return found != nullptr && found->arity == Arity::Many;
  };
  if (key == "design" || key == "at" || key == "packet-flits") return true;
  return key != "files" && !takes_list(keys()) && !takes_list(design_keys()) &&
         !takes_list(verify_keys());
}

Case command_for(const Assignments& options, const std::string& place) {
  const auto fabric = std::find_if(options.begin(), options.end(),
                                   [](const auto& one) { return one.key == "fabric"; });
  const bool has_fabric = fabric != options.end();
  Case made;
  made.group = has_fabric ? "run" : "verify";
  made.arguments = {made.group};
  std::vector<std::string> operands;
  Assignment design{"design", {}, place};
  Assignments rest;
  for (const Assignment& given : options) {
    if (!is_option_of(has_fabric, given.key)) {
      throw InputError(
          fmt::format("{}: {} is no option of weft {}; {}", given.place, given.key, made.group,
                      has_fabric ? "put it in the design's TOML file" : "add a fabric"));
    }
    const bool lists_files = given.key == "design" || given.key == "files";
    for (const std::string& value : given.values) {
      if (given.key == "fabric" || (lists_files && !has_fabric)) {
        operands.push_back(starts_with(value, "-") ? "./" + value : value);
      } else {
        made.arguments.push_back(fmt::format("--{}={}", lists_files ? "design" : given.key, value));
      }
      if (lists_files) design.values.push_back(value);
    }
    if (lists_files) design.folder = given.folder;
    if (!lists_files && given.key != "fabric") rest.push_back(given);
  }
  made.arguments.insert(made.arguments.begin() + 1, operands.begin(), operands.end());
  if (!design.values.empty()) rest.push_back(design);
  try {
    has_fabric ? check_run(*fabric, rest, made) : static_cast<void>(read_verify_settings(rest));
  } catch (const InputError& error) {
    const bool has_place = starts_with(error.what(), place.substr(0, place.rfind(':') + 1));
    throw InputError(has_place ? error.what() : place + ": " + error.what());
  }
  return made;
}

}  // namespace weft
