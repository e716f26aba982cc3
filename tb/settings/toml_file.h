#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "weft/tb/settings/assignment.h"

// Whatever cannot be read throws InputError.
namespace weft {

/// Values are text, and a list within a list has its parts joined by colons.
struct TomlTable {
  /// Throws if there is a table within this one.
  const Assignments& flat_values() const;

  std::string name;
  std::string place;
  Assignments values;
  std::vector<TomlTable>
      tables;  ///< those of a list of tables have the same name, and are in order
};

/// A `version` key is checked and taken out. With none, the version is 1.
TomlTable read_toml_file(const std::filesystem::path& path);

/// `text` as a TOML string.
std::string toml_string(std::string_view text);

/// `text` as a comment of one line, whatever is in it.
std::string toml_comment(std::string_view text);

}  // namespace weft
