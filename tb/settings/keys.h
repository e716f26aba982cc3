#pragma once

#include <string_view>
#include <vector>

#include "weft/tb/settings/settings.h"

namespace weft {

/// A setting that users can name: as an option, as a key of a TOML file, and if it describes the
/// hardware, in a spec.
struct Key {
  enum class Group : std::uint8_t { Hardware, Traffic, Run };
  enum class Arity : std::uint8_t { Flag, One, Many };

  std::string_view name;
  Group group;
  Arity arity;
  std::string_view placeholder;
  std::string_view help;
  /// Parses the value and stores it. Ranges are left to validate().
  void (*apply)(Settings& settings, const Assignment& given);
};

const std::vector<Key>& keys();

}  // namespace weft
