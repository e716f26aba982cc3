#include "weft/tb/simulation.h"

#include "weft/fast/fast_engine.h"
#include "weft/tb/emit/emitted_engines.h"
#include "weft/tb/footprint.h"
#include "weft/tb/forked.h"
#include "weft/tb/guests/guest_fabric.h"
#include "weft/tb/inspect/trace_plan.h"
#include "weft/tb/summary.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/tb/traffic/trace_file.h"
#include "weft/tb/verilator/rtl_engine.h"

namespace weft {

Simulation::Simulation(const Settings& settings, const OnBuild& on_build) : settings_(settings) {
  validate(settings);
  if (!settings.vcd.empty()) waveform_.emplace(settings.vcd, settings.trace.is_fst);
  if (!settings.events.empty()) events_.emplace(settings.events);
  if (!settings.record.empty()) record_.emplace(settings.record);
  // A waveform's size, and whether a design can take the packets, depend on what a trace holds.
  if (!settings.workload.trace.empty() && (waveform_ || !settings.design.empty()))
    size_up_trace(settings_.workload, settings.fabric.endpoints, settings.fabric.data_bits);
  require_writable(settings.html);
  require_writable(settings.rtl_coverage);
  const Network& network = network_.emplace(build_network_for(settings));
  if (!settings.design.empty()) guest_.emplace(settings_, network, on_build);
  const Permutation permutation = permutation_of(settings.workload, settings.fabric);
  // Weft cannot know the paths of a design that routes itself, nor so whether they deadlock.
  netlist_ = design_routes_itself() ? wire_netlist(network, settings_.fabric, permutation)
                                    : build_netlist(network, settings_.fabric, permutation);
  if (settings.html.empty()) network_.reset();
  if (!waveform_) return;
  trace_ = plan_trace(settings_, netlist_, *waveform_);
  if (!settings.trace.trigger) require_room_for(*trace_, settings_, netlist_);
}

RunResult Simulation::run(const Progress& progress, const Driver& driver) {
  const ScoutReport future = look_ahead(progress);
  RunOptions options;
  options.driver = driver;
  options.on_cycle = progress.on_cycle;
  options.record = record_ ? &*record_ : nullptr;
  options.analysis.ranks = settings_.explain || !settings_.html.empty();
  options.analysis.lists = options.analysis.ranks || settings_.workload.is_directed();
  options.analysis.events = events_ ? &*events_ : nullptr;
  for (const PacketChoice& choice : settings_.followed) {
    const bool is_known = choice.kind == PacketChoice::Kind::Slowest && future.slowest;
    options.analysis.followed.push_back(is_known ? PacketChoice::of(*future.slowest) : choice);
  }
  if (!settings_.html.empty()) options.closeups = future.longest_waits.all();
  if (future.moment) {
    aim_at(*future.moment, settings_, netlist_, *trace_);
    require_room_for(*trace_, settings_, netlist_);
  }
  if (trace_ && (future.moment || !settings_.trace.trigger)) {
    // Only Weft's own blocks can be understood from the middle of a run.
    const Cycle first = trace_->window.first;
    if (future.flight_cycles > 0 && !guest_)
      trace_->watch_from = first - std::min(first, future.flight_cycles);
    options.trace = trace_;
  }
  RtlCoverage coverage;
  const bool is_covered = !settings_.rtl_coverage.empty();
  const std::unique_ptr<Engine> engine =
      make_engine(progress.on_build, Kernel::Own, is_covered ? &coverage : nullptr);
  RunResult result = weft::run(netlist_, *engine, settings_.workload, options);
  if (is_covered) write_file(settings_.rtl_coverage, coverage.text());
  if (result.page) write_page(result);
  return result;
}

ScoutReport Simulation::look_ahead(const Progress& progress) const {
  ScoutQuestions questions{settings_.trace.trigger, settings_.trace.window};
  questions.wants_longest_waits = !settings_.html.empty();
  for (const PacketChoice& choice : settings_.followed)
    questions.wants_slowest |= choice.kind == PacketChoice::Kind::Slowest;
  // Watching the fast engine up to a late window would take longer than running it twice.
  constexpr Cycle late_cycle = 2000;
  const bool has_late_window = settings_.engine == EngineKind::Fast &&
                               questions.window.first > late_cycle &&
                               !settings_.workload.is_directed() && !settings_.workload.is_driven;
  if (!questions.trigger && !questions.wants_slowest && !questions.wants_longest_waits &&
      !has_late_window)
    return {};
  require_rereadable(settings_.workload.trace);
  return Forked<ScoutReport>{[&] {
           if (guest_) guest_->design().log().start_part("");
           return scout(netlist_, *make_engine(progress.on_build), settings_.workload, questions,
                        progress.on_cycle);
         }}
      .receive();
}

void Simulation::write_page(const RunResult& result) const {
  SummaryRows summary = summary_of(*this, result);
  for (const BlockingEvent& event :
       result.failure ? result.failure->ring : std::vector<BlockingEvent>{})
    summary.emplace_back("ring", describe(event, netlist_));
  write_file(settings_.html, html_of({name_of(settings_.fabric), summary, *network_, netlist_,
                                      result, *result.page}));
}

std::unique_ptr<Engine> Simulation::make_engine(const OnBuild& on_build, Kernel kernel,
                                                RtlCoverage* coverage) const {
  switch (settings_.engine) {
    case EngineKind::Fast: return make_fast_engine(netlist_);
    case EngineKind::Systemc:
      return make_systemc_engine(netlist_, guest_ ? make_guests(netlist_, *guest_) : nullptr,
                                 kernel);
    case EngineKind::Rtl: return make_rtl(on_build, coverage);
    case EngineKind::Cosim: break;
  }
  std::unique_ptr<Engine> rtl = make_rtl(on_build, coverage);
  return make_lockstep_engine(netlist_, make_systemc_engine(netlist_, nullptr, kernel),
                              std::move(rtl));
}

std::unique_ptr<Engine> Simulation::make_rtl(const OnBuild& on_build, RtlCoverage* coverage) const {
  const RtlOptions options{settings_.rtl_folder, {}, on_build, coverage};
  if (emitted_top_in(options.rtl_folder)) return make_emitted_engine(netlist_, options);
  return make_rtl_engine(netlist_, options, guest_ ? make_guests(netlist_, *guest_) : nullptr);
}

}  // namespace weft
