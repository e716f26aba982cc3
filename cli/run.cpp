#include "commands.h"
#include "findings_report.h"
#include "progress.h"
#include "report.h"
#include "weft/tb/settings/keys.h"

namespace weft::cli {

int run_command(const CommandLine& line) {
  const Settings settings = read_settings(line.fabric, line.options);
  if (settings.is_afn()) return run_afn(settings, line);
  require_none_for_afn(line.options, "use the fabric afn:N");
  Simulation simulation{settings, announce_build};
  const RunResult result = simulation.run(terminal_progress(simulation.settings()));
  if (!result.failure) require_journeys(result, simulation.settings().followed);
  const Report report{simulation, result, line.words,
                      simulation.guest() ? simulation.guest()->design().log().finish() : ""};
  if (line.json) {
    print_as_json(report);
  } else {
    print_as_text(report);
  }
  return result.failure ? DesignFailed : Passed;
}

}  // namespace weft::cli
