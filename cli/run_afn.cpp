#include <fmt/format.h>

#include "commands.h"
#include "progress.h"
#include "report.h"
#include "rows.h"
#include "weft/afn/opcodes.h"
#include "weft/tb/afn/afn_run.h"

namespace weft::cli {
namespace {

void print_afn_json(const Settings& settings, const AfnRunResult& result, const CommandLine& line) {
  Json json = outcome_json(settings, result, line.words);
  json.update(
      {{"operations", result.operations}, {"missing", result.missing}, {"late", Json::array()}});
  for (const auto& [node, cycles] : result.culprits)
    json["late"].push_back({{"node", node}, {"cycles", cycles}});
  print_json(json);
}

void print_afn_text(const AfnSimulation& simulation, const AfnRunResult& result,
                    const CommandLine& line) {
  const Settings& settings = simulation.settings();
  const Workload& workload = settings.workload;
  std::vector<std::string_view> operations;
  for (const Opcode opcode : workload.operations) operations.push_back(name_of(opcode));
  if (operations.empty()) operations.emplace_back("all operations, and some mismatches,");
  print_row("fabric", name_of(settings.fabric) + ": " + describe(simulation.bench().tree()));
  print_row("traffic", fmt::format("{} at load {}, seed {}", fmt::join(operations, ", "),
                                   workload.load, workload.seed));
  for (const auto& [label, text] : verdict_of(result, settings.engine, shell_command(line.words)))
    print_row(label, text);
  print_row("calls", fmt::format("{} in {}; {} checked", result.packets_injected,
                                 counted(result.operations, "operation"),
                                 counted(result.packets_delivered, "result")));
  if (result.latency) print_row("latency", describe(*result.latency));
  std::vector<std::string> culprits;
  for (const auto& [node, cycles] : result.culprits)
    culprits.push_back(fmt::format("node {} for {}", node, counted(cycles, "cycle")));
  print_list("late", "", culprits);
  if (!result.failure) print_row("digest", fmt::format("{:016x}", result.digest));
  print_trace(settings, result);
}

}  // namespace

int run_afn(const Settings& settings, const CommandLine& line) {
  AfnSimulation simulation{settings, announce_build};
  const AfnRunResult result = simulation.run(terminal_progress(settings));
  line.json ? print_afn_json(settings, result, line) : print_afn_text(simulation, result, line);
  return result.failure ? DesignFailed : Passed;
}

}  // namespace weft::cli
