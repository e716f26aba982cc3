#include "weft/tb/settings/toml_file.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "weft/base/input_file.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::string text_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* count = node.as_integer()) return fmt::to_string(count->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  throw InputError("a value must be a number, a string or a list of those");
}

/// A list within a list has its parts joined by colons, as they are on the command line.
std::string item_text(const toml::node& item) {
  if (!item.is_array()) return text_of(item);
  std::vector<std::string> parts;
  for (const toml::node& part : *item.as_array()) parts.push_back(text_of(part));
  return fmt::to_string(fmt::join(parts, ":"));
}

std::string place_of(const toml::source_region& region, const fs::path& path) {
  return fmt::format("{}:{}", path.string(), region.begin.line);
}

Assignment assignment_of(const toml::key& key, const toml::node& value, const fs::path& path) {
  Assignment given{std::string{key.str()}, {}, place_of(key.source(), path), path.parent_path()};
  const auto add_value = [&](const toml::node& node) {
    given.item_places.push_back(place_of(node.source(), path));
    given.values.push_back(at_place(given.item_places.back(), [&] { return item_text(node); }));
  };
  if (const toml::array* list = value.as_array()) {
    std::for_each(list->begin(), list->end(), add_value);
  } else {
    add_value(value);
  }
  return given;
}

// NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth
TomlTable table_of(std::string_view name, const toml::table& table, const fs::path& path) {
  TomlTable result{std::string{name}, place_of(table.source(), path), {}, {}};
  for (const auto& [key, value] : table) {
    if (value.is_table()) {
      result.tables.push_back(table_of(key.str(), *value.as_table(), path));
    } else if (value.is_array_of_tables()) {
      for (const toml::node& item : *value.as_array()) {
        result.tables.push_back(table_of(key.str(), *item.as_table(), path));
      }
    } else {
      result.values.push_back(assignment_of(key, value, path));
    }
  }
  return result;
}

TomlTable parse_file(const fs::path& path) try {
  return table_of("", toml::parse(read_settings_file(path)), path);
} catch (const toml::parse_error& error) {
  throw InputError(fmt::format("{}: {}; write each line as key = 4 or key = \"text\", in UTF-8",
                               place_of(error.source(), path), error.description()));
}

}  // namespace

const Assignments& TomlTable::flat_values() const {
  if (tables.empty()) return values;
  throw InputError(fmt::format("{}: there are no tables {}", tables.front().place,
                               name.empty() ? "here; put every key at the top level"
                                            : "within " + name + "; use plain keys"));
}

TomlTable read_toml_file(const fs::path& path) {
  TomlTable file = parse_file(path);
  const auto version = std::find_if(file.values.begin(), file.values.end(), [](const auto& given) {
    return is_same_name(given.key, "version");
  });
  if (version == file.values.end()) return file;
  if (version->values != std::vector<std::string>{"1"}) {
    throw InputError(fmt::format("{}: this Weft reads version 1 only; use the one that wrote it",
                                 version->place));
  }
  file.values.erase(version);
  return file;
}

std::string toml_string(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter{toml::value<std::string>{text},
                              toml::format_flags::allow_unicode_strings};
  return out.str();
}

std::string toml_comment(std::string_view text) {
  const std::string quoted = quote(text);
  return fmt::format("# {}\n", replace_all(quoted.substr(1, quoted.size() - 2), "\\\"", "\""));
}

}  // namespace weft
