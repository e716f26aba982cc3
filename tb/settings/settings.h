#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "weft/afn/afn_tree.h"
#include "weft/tb/inspect/trace_settings.h"
#include "weft/tb/settings/assignment.h"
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

inline constexpr std::string_view default_out_folder = "weft-out";

/// All that decides a simulation.
struct Settings {
  explicit Settings(FabricSpec fabric_spec) : fabric(std::move(fabric_spec)) {}

  /// The files that it names for results.
  std::vector<std::filesystem::path> outputs() const {
    return {vcd, events, html, rtl_coverage, record};
  }

  /// Whether the fabric is an Aggregate Function Network alone.
  bool is_afn() const;

  /// That AFN, or the one beside the fabric. Its width is the nearest to the fabric's.
  AfnSpec sized_afn() const;

  FabricSpec fabric;
  AfnSpec afn;  ///< all but its nodes and its width
  Workload workload;
  bool are_cycles_given = false;
  EngineKind engine = EngineKind::Fast;
  std::filesystem::path rtl_folder;    ///< empty for Weft's own RTL
  std::filesystem::path rtl_coverage;  ///< a file in Verilator's format; empty for none
  std::filesystem::path vcd;           ///< empty for no waveform
  TraceSettings trace;
  bool explain = false;
  std::vector<PacketChoice> followed;
  std::filesystem::path events;  ///< a CSV of the blocking events; empty for none
  std::filesystem::path record;  ///< a trace of the packets sent; empty for none
  std::filesystem::path flows;   ///< that the workload's were read from
  std::filesystem::path html;    ///< empty for none

  /// A user's switch, as read_design_spec() takes it; empty for none.
  Assignments design;
  bool is_width_given = false;                            ///< if not, it is the design's
  std::vector<std::string> design_places;                 ///< as "all", "stage:1", "5"; none is all
  std::filesystem::path out_folder = default_out_folder;  ///< for the design's log
};

/// Throws InputError if a value is out of range.
void validate(const Settings& settings);

/// Throws InputError if two of the paths that are not empty name one file.
void require_distinct(const std::vector<std::filesystem::path>& outputs);

/// What settings are read for, which decides the ones that can have an effect.
enum class Purpose : std::uint8_t { Simulation, Rtl };

/// Reads `fabric`, which is a spec such as "omega:8,depth=2" or the path of a TOML file, and then
/// the `options`, which override it. Throws InputError.
Settings read_settings(const std::string& fabric, const Assignments& options = {},
                       Purpose purpose = Purpose::Simulation);

}  // namespace weft
