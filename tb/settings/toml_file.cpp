#include "weft/tb/settings/toml_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include "weft/base/input_file.h"

namespace weft {
namespace {

std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* count = node.as_integer()) return fmt::to_string(count->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  throw InputError(node.is_table() ? "there are no tables; put every key at the top level"
                                   : "a value must be a number, a string or a list of those");
}

std::vector<std::string> values_of(const toml::node& node) {
  if (!node.is_array()) return {text_of(node)};
  std::vector<std::string> values;
  for (const toml::node& item : *node.as_array()) values.push_back(text_of(item));
  return values;
}

}  // namespace

std::vector<Assignment> read_toml_file(const std::filesystem::path& path) {
  const auto place_of = [&](const toml::source_region& region) {
    return fmt::format("{}:{}", path.string(), region.begin.line);
  };
  toml::table table;
  try {
    table = toml::parse(read_file(path));
  } catch (const toml::parse_error& error) {
    throw InputError(fmt::format("{}: {}; write each line as key = 4 or key = \"text\", in UTF-8",
                                 place_of(error.source()), error.description()));
  }
  std::vector<Assignment> assignments;
  for (const auto& entry : table) {
    const std::string place = place_of(entry.first.source());
    assignments.push_back({std::string{entry.first.str()},
                           at_place(place, [&] { return values_of(entry.second); }), place,
                           path.parent_path()});
  }
  return assignments;
}

}  // namespace weft
