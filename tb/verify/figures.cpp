#include "weft/tb/verify/figures.h"

#include <numeric>

#include "weft/tb/saturation.h"

namespace weft {
namespace {

/// By input, and per cycle: the beats of packets that ended in a window.
std::vector<double> beats_by_input(const Ledger& ledger, const PortMap& ports, Cycle start,
                                   Cycle cycles) {
  std::vector<double> beats(ports.inputs.size());
  for (PacketIndex packet = 0; packet < ledger.size(); ++packet) {
    if (ledger[packet].ended - start < cycles)
      beats[ledger.planned(packet).input] += ledger[packet].beats;
  }
  for (double& count : beats) count /= static_cast<double>(cycles);
  return beats;
}

double sum_of(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

void measure_performance(const TestPlan& plan, std::size_t number, const Ledger& ledger,
                         const PortMap& ports, Performance& performance) {
  const std::size_t measurement = number - plan.number_of(TestPlan::Uniform);
  if (measurement >= TestPlan::Measurements) return;
  std::vector<double> beats =
      beats_by_input(ledger, ports, plan.window_start(), TestPlan::window_cycles);
  const double total = sum_of(beats);
  if (measurement != TestPlan::Fairness) {
    (measurement == TestPlan::Uniform ? performance.uniform : performance.permutation) =
        total / ports.outputs.size();
    return;
  }
  for (double& share : beats) share = total > 0 ? share / total : 0;
  performance.shares = beats;
  performance.contended_output = plan.measured_output();
  performance.packet_beats = plan.measured_beats();
}

WorkloadFigures measure_workload(const Workload& workload, const Ledger& ledger,
                                 const PortMap& ports) {
  const Cycle start = workload.is_directed() ? 0 : workload.warmup_cycles;
  Histogram latency;
  double created = 0;
  for (PacketIndex packet = 0; packet < ledger.size(); ++packet) {
    if (ledger.planned(packet).cycle < start) continue;
    latency.add(ledger[packet].ended - ledger.planned(packet).cycle);
    created += ledger[packet].beats;
  }
  WorkloadFigures figures;
  figures.workload = workload;
  if (!workload.is_directed()) {
    const auto cycles = static_cast<double>(workload.measured_cycles);
    const double delivered =
        cycles * sum_of(beats_by_input(ledger, ports, start, workload.measured_cycles));
    figures.accepted_load = delivered / cycles / ports.outputs.size();
    figures.is_saturated = is_shortfall(created, delivered, workload, ports.inputs.size());
  }
  if (latency.count() > 0 && !figures.is_saturated) figures.latency = latency_of(latency);
  return figures;
}

}  // namespace weft
