#include "weft/tb/design/design_spec.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/base/input_file.h"
#include "weft/tb/design/design_keys.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

bool is_toml(const fs::path& file) { return is_same_name(file.extension().string(), ".toml"); }

void add_source(DesignSpec& design, const fs::path& file) {
  if (starts_with(file.string(), "+")) {  // as +incdir+ or +define+, which tools have in common
    design.sources.arguments.push_back(file);
    return;
  }
  read_file(file);  // Verilator's message for a missing file speaks of a module
  design.sources.files.push_back(file);
}

/// The module with the file's name, or else its only one. Empty if there is neither.
std::string top_of(const fs::path& file) {
  std::set<std::string> modules;
  for (const std::string& line : split(read_file(file), "\n")) {
    if (starts_with(line, "module "))
      modules.insert(split(split(line.substr(6), "#(;/").front(), " \t").front());
  }
  if (modules.empty() || modules.count(file.stem()) != 0) return file.stem();
  return modules.size() == 1 ? *modules.begin() : "";
}

void read_design_file(DesignSpec& design, const fs::path& path) {
  design.file = path;
  const TomlTable file = read_toml_file(path);
  std::vector<std::string_view> names{"files"};
  for (const KeyOf<DesignSpec>& key : design_keys()) names.push_back(key.name);
  for (const Assignment& given : file.values) {
    at_place(given.place, [&] {
      const std::size_t key = index_of_name("key", given.key, names);
      if (key > 0) return design_keys()[key - 1].apply(design, given);
      for (const fs::path& source : given.paths()) add_source(design, source);
    });
  }
  for (const TomlTable& table : file.tables) apply_design_table(design, table);
}

}  // namespace

DesignSpec read_design_spec(const Assignments& given) {
  const auto lists_files = [](const Assignment& one) { return is_same_name(one.key, "design"); };
  DesignSpec design;
  for (const Assignment& files : given) {
    if (!lists_files(files)) continue;
    for (const fs::path& file : at_place(files.place, [&] { return files.paths(); })) {
      if (is_toml(file) && !design.file.empty()) {
        throw InputError(fmt::format("{} and {} both describe the design; give one",
                                     quote(design.file.string()), quote(file.string())));
      }
      is_toml(file) ? read_design_file(design, file) : add_source(design, file);
    }
  }
  for (const Assignment& option : given) {
    if (!lists_files(option)) assign(design, option, design_keys());
  }

  RtlSources& sources = design.sources;
  if (sources.files.empty() && sources.file_lists.empty()) {
    throw InputError("the design has no files; give its sources, or a TOML file that lists them");
  }
  if (sources.top.empty() && sources.files.size() == 1 && sources.file_lists.empty()) {
    sources.top = top_of(sources.files.front());
  }
  if (sources.top.empty()) throw InputError("the design has no top module; add --top MODULE");
  return design;
}

}  // namespace weft
