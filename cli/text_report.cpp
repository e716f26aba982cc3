#include <fmt/format.h>

#include <algorithm>

#include "report.h"
#include "rows.h"

namespace weft::cli {
namespace {

std::string describe_fabric(const Report& report) {
  const FabricSpec& fabric = report.simulation.settings().fabric;
  const Netlist& netlist = report.simulation.netlist();
  const bool has_routers = netlist.switch_kind() == BlockKind::Router;
  std::string text = name_of(fabric) + ": ";
  text += netlist.switch_kind() == BlockKind::Bus ? "1 bus"
          : has_routers                           ? counted(netlist.switches, "router")
                                                  : counted(netlist.switches, "switch", "switches");
  if (!netlist.stage_starts.empty()) text += " in " + counted(netlist.stage_starts.size(), "stage");
  const bool has_own =
      std::any_of(netlist.types.begin(), netlist.types.end(),
                  [](const BlockType& type) { return type.is_switch() && !type.is_guest; });
  if (has_own && has_routers) text += ", " + counted(netlist.vcs, "VC");
  if (has_own) text += fmt::format(", depth {}", netlist.depth_flits());
  text += fmt::format(", {} bits", fabric.data_bits);
  if (has_own && netlist.switch_kind() == BlockKind::Switch2x2) {
    text += fmt::format(", {} arbiters", name_in(arbitration_names, fabric.arbitration));
  }
  if (!fabric.failed_links.empty())
    text += ", " + counted(fabric.failed_links.size(), "failed link");
  if (fabric.link_stages > 0) text += fmt::format(", {}-stage links", fabric.link_stages);
  if (fabric.endpoint_stages > 0) {
    text += fmt::format(", {}-stage endpoint links", fabric.endpoint_stages);
  }
  return text;
}

void print_verdict(const Report& report) {
  const RunResult& result = report.result;
  const EngineKind engine = report.simulation.settings().engine;
  const std::string_view status = name_in(status_names, result.status());
  if (result.failure) {
    const Failure& failure = *result.failure;
    print_row("status", fmt::format("{} in cycle {}", status, failure.cycle));
    print_row(failure.mismatch ? "signal" : "cause",
              failure.mismatch ? failure.message
                               : fmt::format("{}: {}", name_of(failure.check), failure.message));
    print_row("reproduce", shell_command(report.command));
    return;
  }
  print_row("status", result.saturation ? fmt::format("{}: {}", status, *result.saturation)
                                        : std::string{status});
  const std::string cycles = counted(result.cycles, "cycle");
  print_row("engine",
            engine == EngineKind::Cosim
                ? fmt::format("SystemC model and RTL agree on every port in all {}", cycles)
                : fmt::format("{}, {}", name_in(engine_names, engine), cycles));
}

void print_figures(const RunResult& result, const Workload& workload) {
  print_row("packets", fmt::format("{} injected, {} delivered", result.packets_injected,
                                   result.packets_delivered));
  if (result.failure) return;
  if (!workload.is_directed()) {
    print_row("accepted",
              fmt::format("{:.4g} flits per endpoint per cycle, over {}", *result.accepted_load,
                          counted(workload.measured_cycles, "cycle")));
  }
  if (const std::optional<Latency>& latency = result.latency) {
    print_row("latency", describe(*latency));
  } else {
    print_row("latency", result.saturation ? "none: it grows for as long as the run lasts"
                                           : "none: no packet was created in the window");
  }
  print_row("digest", fmt::format("{:016x}", result.digest));
}

void print_blocking(const Blocking& blocking, const Netlist& netlist) {
  constexpr std::size_t most_shown = 20;
  if (blocking.count == 0) {
    fmt::print("\nNo packet waited.\n");
    return;
  }
  std::vector<BlockingEvent> shown = blocking.longest;
  shown.resize(std::min(shown.size(), most_shown));
  fmt::print("\n");
  if (shown.size() < blocking.count) {
    fmt::print("The longest {} of {} waits:\n", shown.size(), blocking.count);
  } else {
    std::stable_sort(shown.begin(), shown.end(),
                     [](const auto& a, const auto& b) { return a.cycle < b.cycle; });
  }
  for (const BlockingEvent& event : shown) fmt::print("{}\n", describe(event, netlist));
}

}  // namespace

void print_as_text(const Report& report) {
  const Settings& settings = report.simulation.settings();
  print_row("fabric", describe_fabric(report));
  const Routing& routing = report.simulation.netlist().routing;
  const bool routes_itself =
      report.simulation.guest() && report.simulation.guest()->design().spec().address;
  if (routing.method != std::string_view{"destination tags"} && !routes_itself)
    print_row("routing", routing.method);
  if (const std::optional<GuestDesign>& guest = report.simulation.guest()) {
    print_row("design", guest->describe());
    for (const std::string& note : guest->notes()) print_row("note", note);
  }
  print_row("traffic", describe(settings.workload));
  print_verdict(report);
  print_figures(report.result, settings.workload);
  print_waveform(settings.vcd, /*is_layout_kept=*/!report.result.layout);
  if (!report.log.empty()) print_row("log", report.log.string());
  if (report.result.status() == Status::Deadlock) {
    fmt::print("\n");
    for (const BlockingEvent& event : report.result.failure->ring) {
      fmt::print("{}\n", describe(event, report.simulation.netlist()));
    }
  }
  if (report.result.blocking && !report.result.failure) {
    print_blocking(*report.result.blocking, report.simulation.netlist());
  }
}

}  // namespace weft::cli
