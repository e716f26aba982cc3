#include "weft/tb/run.h"

#include <fmt/format.h>

#include "weft/tb/recorder.h"
#include "weft/tb/saturation.h"
#include "weft/tb/testbench.h"
#include "weft/tb/traffic/directed_traffic.h"
#include "weft/tb/traffic/random_traffic.h"

namespace weft {
namespace {

double load_of(std::uint64_t flits, Cycle cycles, const Netlist& netlist) {
  return static_cast<double>(flits) / static_cast<double>(cycles) / netlist.endpoints();
}

void run_directed(Testbench& bench, const Netlist& netlist, RunResult& result) {
  bench.run_until_drained();
  result.accepted_load = load_of(bench.flits_delivered(), bench.now(), netlist);
}

/// The sources keep sending until the window's last packet arrives, so that it meets the same
/// contention as the rest. Returns the evidence of saturation if that takes too long.
std::optional<std::string> cool_down(Testbench& bench, std::uint64_t window_packets, Cycle limit) {
  const Cycle deadline = bench.now() + limit;
  while (bench.statistics().latency().count() < window_packets) {
    if (bench.now() == deadline) {
      return fmt::format("packets were still waiting {} cycles after the window", limit);
    }
    bench.run_cycle();
  }
  return std::nullopt;
}

void run_random(Testbench& bench, const RandomTraffic& traffic, const Workload& workload,
                const Netlist& netlist, RunResult& result) {
  Checkpoints window;
  for (std::size_t half = 0; half < window.size(); ++half) {
    bench.run_until(workload.warmup_cycles + workload.measured_cycles * half / 2);
    window[half] = {traffic.census(bench.now()), bench.flits_delivered()};
    // Deep buffers can hide a backlog, so what is in the fabric counts too.
    bench.packets().for_each([&](const Packet& packet) {
      window[half].created.backlog_flits[packet.source] += packet.flits;
    });
  }
  result.accepted_load = load_of(window[2].flits_delivered - window[0].flits_delivered,
                                 workload.measured_cycles, netlist);
  result.saturation = find_saturation(window, workload, netlist);
  if (!result.saturation) {
    result.saturation = cool_down(bench, window[2].created.packets - window[0].created.packets,
                                  cool_down_limit(workload, netlist));
  }
  bench.stop_sources();
  bench.run_until_drained();
  result.latency_drift = bench.statistics().latency_drift();
}

void add_totals(const Testbench& bench, RunResult& result) {
  result.cycles = bench.now() + (result.failure ? 1 : 0);
  result.packets_injected = bench.packets_injected();
  result.packets_delivered = bench.statistics().packets();
  result.digest = bench.statistics().digest();
  const Histogram& latency = bench.statistics().latency();
  if (latency.count() > 0) {
    result.hops_mean =
        static_cast<double>(bench.statistics().hops()) / static_cast<double>(latency.count());
  }
  if (result.status() == Status::Ok && latency.count() > 0) {
    result.latency = latency_of(latency);
  }
}

void add_recording(Recorder& recorder, const RunOptions& options, RunResult& result) {
  recorder.finish();
  if (result.failure) result.failure->ring = recorder.deadlock();
  if (options.explain)
    result.blocking = {recorder.blocking().count(), recorder.blocking().longest()};
  if (options.vcd == nullptr || options.vcd->is_device()) return;
  const bool has_mismatch = result.status() == Status::Mismatch;
  result.layout = recorder.write_layout(
      has_mismatch ? std::optional{result.failure->mismatch->channel} : std::nullopt);
}

/// Sets up a testbench, has `drive(bench, result)` run it, and gathers the results.
template <class Drive>
RunResult run_with(const Netlist& netlist, Engine& engine, const Workload& workload,
                   Traffic& traffic, const RunOptions& options, Drive drive) {
  Testbench bench{netlist, workload, traffic, engine};
  std::optional<Recorder> recorder;
  if (options.explain || options.vcd != nullptr || netlist.may_deadlock) {
    recorder.emplace(netlist, engine, bench.packets(), options.events_kept, options.vcd);
    bench.observe_with([&](Cycle cycle) { recorder->record(cycle); });
  }
  if (options.on_cycle) bench.observe_with(options.on_cycle);

  RunResult result;
  try {
    drive(bench, result);
  } catch (const MismatchFault& fault) {
    result.failure = {fault.check(), bench.now(), fault.what(), fault.mismatch()};
  } catch (const DesignFault& fault) {
    result.failure = {fault.check(), bench.now(), fault.what(), std::nullopt};
  }
  add_totals(bench, result);
  if (recorder) add_recording(*recorder, options, result);
  return result;
}

}  // namespace

Status RunResult::status() const {
  if (failure && failure->check == Check::Deadlock) return Status::Deadlock;
  if (failure) return failure->mismatch ? Status::Mismatch : Status::Failed;
  return saturation ? Status::Saturated : Status::Ok;
}

RunResult run(const Netlist& netlist, Engine& engine, const Workload& workload,
              const RunOptions& options) {
  validate(workload, netlist.endpoints());
  if (workload.is_directed()) {
    DirectedTraffic traffic{workload, netlist.endpoints()};
    return run_with(
        netlist, engine, workload, traffic, options,
        [&](Testbench& bench, RunResult& result) { run_directed(bench, netlist, result); });
  }
  RandomTraffic traffic{workload, netlist.sides};
  return run_with(netlist, engine, workload, traffic, options,
                  [&](Testbench& bench, RunResult& result) {
                    run_random(bench, traffic, workload, netlist, result);
                  });
}

}  // namespace weft
