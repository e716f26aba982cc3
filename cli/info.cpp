#include <fmt/format.h>

#include <algorithm>

#include "commands.h"
#include "json.h"
#include "progress.h"
#include "weft/base/output_file.h"
#include "weft/base/table_file.h"
#include "weft/metrics/drawing.h"
#include "weft/tb/survey.h"

namespace weft::cli {
namespace {

template <class Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json{};
}

/// The JSON keys whose values are not exact.
std::vector<std::string> estimates_in(const Survey& survey) {
  std::vector<std::string> keys;
  if (!survey.metrics.distances_are_exact) keys = {"diameter", "mean_distance"};
  if (!survey.metrics.connectivity_is_exact) keys.emplace_back("link_failures_to_disconnect");
  if (survey.load && !survey.load->is_exact) keys.emplace_back("throughput_limit");
  return keys;
}

Json as_json(const Area& area) {
  return {
      {"cells", area.cells}, {"flip_flops", area.flip_flops}, {"logic_depth", area.logic_depth}};
}

Json as_json(const FabricArea& area) {
  Json json = as_json(area.total);
  for (const FabricArea::Block& block : area.blocks) {
    Json item{{"module", block.module}, {"parameters", block.parameters}, {"count", block.count}};
    item.update(as_json(block.each));
    json["blocks"].push_back(item);
  }
  return json;
}

Json as_json(const Survey& survey) {
  const Metrics& metrics = survey.metrics;
  Json json{{"fabric", survey.name},
            {"endpoints", metrics.endpoints},
            {"switches", metrics.switches},
            {"nics", metrics.nics},
            {"links", metrics.links},
            {"degree", metrics.degree},
            {"diameter", metrics.diameter},
            {"mean_distance", metrics.mean_distance},
            {"bisection", {{"lower", metrics.bisection.lower}, {"upper", metrics.bisection.upper}}},
            {"link_failures_to_disconnect", or_null(metrics.link_failures_to_disconnect)},
            {"throughput_limit", survey.load ? Json(1 / survey.load->busiest) : Json{}},
            {"vcs", or_null(survey.vcs)},
            {"deadlock_free", or_null(survey.is_deadlock_free)},
            {"deadlock_checked", survey.was_deadlock_checked},
            {"estimates", estimates_in(survey)}};
  for (const VirtualChannel& channel : survey.dependency_cycle) {
    json["dependency_cycle"].push_back({{"switch", channel.at}, {"out_port", channel.port}});
  }
  if (const std::optional<AfnTree>& afn = survey.afn) {
    json["latency"] = {{"barrier", afn->latency_cycles(Opcode::Barrier)},
                       {"put_get", afn->latency_cycles(Opcode::PutGet)}};
  }
  if (survey.area) json["area"] = as_json(*survey.area);
  if (!survey.obstacle.empty()) json["cannot_simulate"] = survey.obstacle;
  return json;
}

Cells area_cells_of(const Survey& survey) {
  if (!survey.area) return {"-", "-", "-", "-"};
  const Area& area = survey.area->total;
  const double cycles_a_flit = survey.load ? survey.load->busiest / survey.metrics.endpoints : 0;
  return {
      std::to_string(area.cells), std::to_string(area.flip_flops), std::to_string(area.logic_depth),
      survey.load ? fmt::format("{:.0f}", static_cast<double>(area.cells) * cycles_a_flit) : "-"};
}

Cells cells_of(const Survey& survey) {
  const Metrics& metrics = survey.metrics;
  const auto about = [](bool is_exact, const std::string& text) {
    return (is_exact ? "" : "~") + text;
  };
  const auto& [lower, upper] = metrics.bisection;
  const std::optional<std::uint32_t>& failures = metrics.link_failures_to_disconnect;
  const char* const verdict = survey.is_deadlock_free.value_or(false) ? "free" : "POSSIBLE";
  return {survey.name,
          std::to_string(metrics.endpoints),
          std::to_string(metrics.switches),
          std::to_string(metrics.links),
          std::to_string(metrics.degree),
          about(metrics.distances_are_exact, std::to_string(metrics.diameter)),
          about(metrics.distances_are_exact, fmt::format("{:.2f}", metrics.mean_distance)),
          lower == upper ? std::to_string(lower) : fmt::format("{}..{}", lower, upper),
          failures ? about(metrics.connectivity_is_exact, std::to_string(*failures)) : "-",
          survey.load
              ? about(survey.load->is_exact, fmt::format("{:.3g}", 1 / survey.load->busiest))
              : "-",
          survey.vcs ? std::to_string(*survey.vcs) : "-",
          survey.is_deadlock_free ? verdict : "-"};
}

/// A column for each fabric.
void print_table(const std::vector<Survey>& surveys, bool has_area) {
  Cells labels{"",
               "endpoints",
               "switches",
               "links",
               "degree",
               "diameter",
               "mean distance",
               "bisection",
               "link failures to cut it",
               "throughput limit",
               "VCs",
               "deadlock"};
  if (has_area)
    labels = labels + Cells{"cells", "flip-flops", "logic depth", "cells per flit/cycle"};
  std::vector<std::string> lines;
  for (const std::string& label : labels) lines.push_back(fmt::format("{:<23}", label));
  for (const Survey& survey : surveys) {
    const Cells cells = cells_of(survey) + (has_area ? area_cells_of(survey) : Cells{});
    const auto widest =
        std::max_element(cells.begin(), cells.end(),
                         [](const auto& a, const auto& b) { return a.size() < b.size(); });
    for (std::size_t row = 0; row < lines.size(); ++row) {
      lines[row] += fmt::format("  {:>{}}", cells[row], widest->size());
    }
  }
  fmt::print("{}\n", fmt::join(lines, "\n"));
}

void print_blocks(const FabricArea& area) {
  constexpr std::string_view row = "{:>8}  {:<21}{:>9}{:>12}{:>7}\n";
  fmt::print("\n");
  fmt::print(row, "count", "block", "cells", "flip-flops", "depth");
  for (const auto& [module, parameters, count, each] : area.blocks)
    fmt::print(row, count, module, each.cells, each.flip_flops, each.logic_depth);
}

void print_notes(const Survey& survey) {
  const auto note = [&](bool applies, const std::string& text) {
    if (applies) fmt::print("{}: {}\n", survey.name, text);
  };
  if (!survey.dependency_cycle.empty()) {
    note(true, "it can deadlock around " + describe_cycle(survey.dependency_cycle));
  }
  if (const std::optional<AfnTree>& afn = survey.afn) {
    return note(
        true,
        fmt::format("a barrier, a reduction or a scan takes {} cycles, and a put/get {}",
                    afn->latency_cycles(Opcode::Barrier), afn->latency_cycles(Opcode::PutGet)));
  }
  note(!survey.obstacle.empty(), "it cannot be simulated: " + survey.obstacle);
  note(!estimates_in(survey).empty(), "~ marks an estimate, since it is too large to search whole");
  note(survey.is_deadlock_free && !survey.was_deadlock_checked,
       "it is free of deadlock by its family's design; its own dependencies were not checked");
}

void draw(const Settings& settings, const CommandLine& line) {
  for (const auto& [path, drawing] : {std::pair{line.dot, &draw_dot}, {line.svg, &draw_svg}}) {
    if (!path.empty()) write_file(path, drawing(network_of(settings), line.fabrics.front()));
  }
}

}  // namespace

int info_command(const CommandLine& line) {
  if (line.fabrics.size() > 1 && !(line.dot + line.svg).empty()) {
    throw InputError("a drawing shows one fabric; give only one with --dot or --svg");
  }
  std::vector<Settings> all;
  for (const std::string& fabric : line.fabrics)
    all.push_back(
        read_settings(fabric, line.options, line.area ? Purpose::Rtl : Purpose::Simulation));
  draw(all.front(), line);
  std::vector<Survey> surveys;
  Json fabrics = Json::array();
  for (std::size_t index = 0; index < all.size(); ++index) {
    const std::string& typed = line.fabrics[index];
    const auto measure = [&] {
      Survey result = survey(all[index]);
      if (line.area && result.obstacle.empty())
        result.area = measure_area(all[index], announce_synthesis);
      return result;
    };
    surveys.push_back(all.size() == 1 ? measure() : at_place(typed, measure));
    surveys.back().name = typed;
    fabrics.push_back(as_json(surveys.back()));
  }

  if (line.json) {
    print_json(surveys.size() == 1 ? fabrics[0] : Json{{"fabrics", fabrics}});
    return Passed;
  }
  print_table(surveys, line.area);
  if (surveys.size() == 1 && surveys[0].area) print_blocks(*surveys[0].area);
  std::for_each(surveys.begin(), surveys.end(), print_notes);
  return Passed;
}

}  // namespace weft::cli
