#include <fmt/format.h>

#include "commands.h"
#include "findings_report.h"
#include "progress.h"
#include "report.h"
#include "rows.h"
#include "weft/tb/afn/afn_run.h"
#include "weft/tb/program/program_settings.h"

namespace weft::cli {
namespace {

struct ProgramReport {
  const ProgramSettings& settings;
  const Machine& machine;
  const ProgramResult& result;
  std::optional<EmbeddingCost> cost;
  std::optional<Cycle> afn_cycles;
};

const char* name_of(Collectives collectives) {
  return collectives == Collectives::Afn ? "afn" : "messages";
}

void print_program_json(const ProgramReport& report, const CommandLine& line) {
  const auto& [settings, machine, result, cost, afn_cycles] = report;
  Json json = outcome_json(settings.run, result, line.words);
  json.update({{"program", settings.algorithm->name},
               {"nodes", settings.graph().ranks},
               {"partitions", settings.partitions},
               {"messages", result.messages},
               {"aggregate_calls", result.aggregate_calls},
               {"placement", name_in(embedding_names, settings.chosen_embedding())},
               {"dilation", cost ? Json(cost->dilation) : Json{}},
               {"congestion", cost ? Json(cost->congestion) : Json{}}});
  if (settings.algorithm->is_collective()) json["collectives"] = name_of(settings.collectives);
  if (afn_cycles) json["afn_cycles"] = *afn_cycles;
  if (!result.waits.empty()) json["waits"] = result.waits;
  if (machine.fabric()) add_findings(json, {result, machine.fabric()->netlist()});
  print_json(json);
}

std::string describe_time(Cycle cycles, unsigned rounds) {
  return counted(cycles, "cycle") +
         (rounds > 1 ? fmt::format(", {:.4g} a round", static_cast<double>(cycles) / rounds) : "");
}

void print_program_text(const ProgramReport& report, const CommandLine& line) {
  const auto& [settings, machine, result, cost, afn_cycles] = report;
  const bool is_collective = settings.algorithm->is_collective();
  print_row(
      "program",
      fmt::format(
          "{} on {}, {}{}", settings.algorithm->name, describe(settings.graph()),
          is_collective ? counted(settings.rounds, "round") : fmt::format("size {}", settings.size),
          settings.partitions > 1 ? fmt::format(", in each of {} partitions", settings.partitions)
                                  : ""));
  if (machine.fabric()) print_row("fabric", describe_fabric(*machine.fabric()));
  if (machine.afn()) print_row("AFN", describe(machine.afn()->tree()));
  if (cost) {
    print_row("placement", fmt::format("{}: dilation {}, congestion {}",
                                       name_in(embedding_names, settings.chosen_embedding()),
                                       cost->dilation, cost->congestion));
  }
  for (const auto& [label, text] :
       verdict_of(result, settings.run.engine, shell_command(line.words)))
    print_row(label, text == "ok" ? "ok: every node has the serial result" : text);
  if (!result.failure) {
    const char* const way = settings.collectives == Collectives::Afn ? "AFN" : "messages";
    print_row("time", describe_time(result.cycles, settings.rounds) +
                          (is_collective ? fmt::format(", by {}", way) : ""));
  }
  if (afn_cycles) print_row("", describe_time(*afn_cycles, settings.rounds) + ", by AFN");
  if (result.latency)
    print_row("messages",
              fmt::format("{}; latency {}", result.messages, describe(*result.latency)));
  if (!result.failure) print_row("digest", fmt::format("{:016x}", result.digest));
  print_trace(settings.run, result);
  if (result.afn_traced)
    print_waveform(afn_waveform_path(settings.run.vcd), !result.afn_traced->layout);
  if (!settings.run.events.empty()) print_row("events", settings.run.events.string());
  if (machine.fabric() && settings.run.explain) print_waits({result, machine.fabric()->netlist()});
}

}  // namespace

int program_command(const CommandLine& line) {
  const ProgramSettings settings = read_program_settings(line.program, line.fabric, line.options);
  std::optional<Cycle> afn_cycles;
  if (settings.compares) afn_cycles = cycles_with_afn(settings, announce_build);
  Machine machine{settings.run, settings.program(), announce_build};
  Settings endless = settings.run;
  endless.workload.is_driven = true;
  const ProgramResult result = machine.run(terminal_progress(endless));
  std::optional<EmbeddingCost> cost;
  if (!settings.algorithm->is_collective())
    cost = cost_of(settings.graph(), machine.program().partitions, machine.fabric()->netlist());
  (line.json ? print_program_json : print_program_text)(
      {settings, machine, result, cost, afn_cycles}, line);
  return result.failure ? DesignFailed : Passed;
}

}  // namespace weft::cli
