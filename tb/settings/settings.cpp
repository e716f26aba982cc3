#include "weft/tb/settings/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "weft/tb/settings/description.h"
#include "weft/tb/verilator/verilated_design.h"
#include "weft/topology/families/families.h"
#include "weft/waves/trace/gtkwave_file.h"

namespace weft {
namespace {

/// A setting that would be ignored most likely means that another was forgotten. A file may hold
/// one, though, while an option turns off what it needs.
void require_effect(const Settings& settings, const Level& chosen, const Level& options,
                    Purpose purpose) {
  const auto require = [&](std::string_view name, bool has_effect, std::string_view needs,
                           std::string_view value) {
    if (has_effect || !sets(chosen, name) || (sets(options, needs) && !sets(options, name))) return;
    throw InputError(fmt::format("{}: {} has no effect; add --{} {}",
                                 chosen.at(&find_named("key", name, keys())).place, name, needs,
                                 value));
  };
  const Workload& workload = settings.workload;
  for (const char* name : {"hotspot", "hotspot-fraction"}) {
    require(name, workload.pattern == Pattern::Hotspot, "traffic", "hotspot");
  }
  require("stall-cycles", workload.sink_stall > 0, "sink-stall", "FRACTION");
  for (const char* name : {"reply-flits", "service-cycles"})
    require(name, workload.has_replies(), "outstanding", "N");
  for (const char* name : {"vcd-window", "vcd-scope", "trigger"})
    require(name, !settings.vcd.empty(), "vcd", "FILE");
  const std::optional<Trigger>& trigger = settings.trace.trigger;
  for (const char* name : {"before", "after"})
    require(name, trigger.has_value(), "trigger", "EVENT");
  require(
      "trigger",
      !trigger || trigger->kind != Trigger::Kind::Mismatch || settings.engine == EngineKind::Cosim,
      "engine", "cosim");
  for (const Key& key : keys()) {
    if (key.group == KeyGroup::Rtl && key.name != "design" && key.name != "out") {
      require(key.name, sets(chosen, "design") || sets(chosen, "file-list"), "design", "FILE");
    }
  }
  const bool has_rtl = purpose == Purpose::Rtl || settings.engine == EngineKind::Rtl ||
                       settings.engine == EngineKind::Cosim;
  for (const char* name : {"rtl-dir", "rtl-coverage"}) require(name, has_rtl, "engine", "rtl");
}

/// An AFN alone has none of a packet network's settings, and only it is given random operations.
void require_kind_of_fabric(const Settings& settings, const Level& chosen) {
  const std::set<std::string_view> shared{"width", "load", "sink-stall", "stall-cycles",
                                          "seed",  "vcd",  "fst",        "vcd-window"};
  for (const auto& [key, given] : chosen) {
    const bool suits = settings.is_afn()
                           ? key->group == KeyGroup::Afn || key->group == KeyGroup::Run ||
                                 shared.count(key->name) != 0
                           : key->name != "operation" && key->name != "absent";
    if (suits) continue;
    throw InputError(fmt::format("{}: {} is {} an AFN alone; remove it", given.place, key->name,
                                 settings.is_afn() ? "not for" : "only for"));
  }
}

void validate_run(const Settings& settings) {
  validate(settings.sized_afn());
  const Endpoint endpoints = settings.fabric.endpoints;
  validate(settings.workload, endpoints, settings.fabric.lanes());
  std::vector<PacketChoice> choices = settings.followed;
  if (settings.trace.trigger) choices.push_back(settings.trace.trigger->packet);
  for (const PacketChoice& choice : choices) {
    require_endpoint(choice.source, endpoints);
    require_endpoint(choice.destination, endpoints);
  }
}

}  // namespace

bool Settings::is_afn() const { return fabric.family->name == "afn"; }

AfnSpec Settings::sized_afn() const {
  AfnSpec sized = afn;
  sized.nodes = fabric.endpoints;
  sized.width =
      is_afn() ? fabric.data_bits : std::clamp(fabric.data_bits, min_afn_width, max_afn_width);
  return sized;
}

void validate(const Settings& settings) {
  validate(settings.fabric);
  validate_run(settings);
  std::vector<std::filesystem::path> outputs = settings.outputs();
  if (!settings.vcd.empty()) outputs.push_back(gtkwave_layout_path(settings.vcd));
  require_distinct(outputs);
}

void require_distinct(const std::vector<std::filesystem::path>& outputs) {
  std::set<std::filesystem::path> files;
  for (const std::filesystem::path& output : outputs) {
    std::error_code error;
    if (output.empty() || std::filesystem::is_other(output, error)) continue;
    if (files.insert(std::filesystem::weakly_canonical(absolute(output), error)).second || error)
      continue;
    throw InputError(
        fmt::format("two results would go to {}; give each a file", quote(output.string())));
  }
}

Settings read_settings(const std::string& fabric, const Assignments& options, Purpose purpose) {
  Description description = read_description(fabric);
  Level& strongest = description.levels.emplace_back();
  for (const Assignment& given : options) add(strongest, given);

  const Level chosen = choose_among(description.levels);
  Settings settings{description.fabric};
  // Validating after each one shows which is to blame.
  const auto apply = [&](bool is_hardware) {
    for (const auto& entry : chosen) {
      if ((entry.first->group == KeyGroup::Hardware) != is_hardware) continue;
      at_place(entry.second.place, [&] {
        entry.first->apply(settings, entry.second);
        is_hardware ? validate_ranges(settings.fabric) : validate_run(settings);
      });
    }
  };
  apply(/*is_hardware=*/true);
  const auto validate_shape = [&] { validate(settings.fabric); };
  description.place.empty() ? validate_shape() : at_place(description.place, validate_shape);
  apply(/*is_hardware=*/false);
  settings.are_cycles_given = sets(chosen, "cycles");
  settings.is_width_given = sets(chosen, "width");
  if (!settings.design.empty() && !sets(chosen, "engine")) settings.engine = EngineKind::Rtl;
  require_kind_of_fabric(settings, chosen);
  require_effect(settings, chosen, strongest, purpose);
  for (const std::filesystem::path& output : settings.outputs())
    require_not_among(output, {{fabric, ""}, {settings.workload.trace, ""}, {settings.flows, ""}});
  return settings;
}

}  // namespace weft
