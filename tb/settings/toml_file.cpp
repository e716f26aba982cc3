#include "weft/tb/settings/toml_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>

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

/// A list within a list has its parts joined by colons, as they are on the command line.
std::string item_text(const toml::node& item) {
  if (!item.is_array()) return text_of(item);
  std::vector<std::string> parts;
  for (const toml::node& part : *item.as_array()) parts.push_back(text_of(part));
  return fmt::to_string(fmt::join(parts, ":"));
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
    Assignment& given = assignments.emplace_back();
    given = {
        std::string{entry.first.str()}, {}, place_of(entry.first.source()), path.parent_path()};
    const auto add_value = [&](const toml::node& node) {
      given.item_places.push_back(place_of(node.source()));
      given.values.push_back(at_place(given.item_places.back(), [&] { return item_text(node); }));
    };
    if (const toml::array* list = entry.second.as_array()) {
      std::for_each(list->begin(), list->end(), add_value);
    } else {
      add_value(entry.second);
    }
  }
  return assignments;
}

}  // namespace weft
