#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "weft/tb/traffic/workload.h"
#include "weft/topology/fabric_spec.h"

namespace weft {

enum class EngineKind : std::uint8_t { Fast, Systemc, Rtl, Cosim };

inline constexpr std::array<Named<EngineKind>, 4> engine_names{{
    {"fast", EngineKind::Fast},
    {"systemc", EngineKind::Systemc},
    {"rtl", EngineKind::Rtl},
    {"cosim", EngineKind::Cosim},
}};

/// All that decides a simulation.
struct Settings {
  explicit Settings(FabricSpec fabric_spec) : fabric(std::move(fabric_spec)) {}

  FabricSpec fabric;
  Workload workload;
  EngineKind engine = EngineKind::Fast;
  std::filesystem::path rtl_folder;  ///< empty for Weft's own RTL
  std::filesystem::path vcd;         ///< empty for none
  bool explain = false;
};

/// Throws InputError if a value is out of range.
void validate(const Settings& settings);

/// A setting as the user wrote it.
struct Assignment {
  std::string key;
  std::vector<std::string> values;         ///< several for a list
  std::string place;                       ///< for messages: "--load", or "design.toml:7"
  std::filesystem::path folder{};          ///< what a path in it is relative to
  std::vector<std::string> item_places{};  ///< of each value, if they are on lines of their own
};

/// Reads `fabric`, which is a spec such as "omega:8,depth=2" or the path of a TOML file, and then
/// the `options`, which override it. Throws InputError.
Settings read_settings(const std::string& fabric, const std::vector<Assignment>& options = {});

}  // namespace weft
