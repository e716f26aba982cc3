#pragma once

#include "weft/tb/verify/test_plan.h"
#include "weft/tb/verify/verdict.h"

// Figures from the episode that a ledger has just seen to its end.
namespace weft {

/// Does nothing unless episode `number` is one of the plan's measurements.
void measure_performance(const TestPlan& plan, std::size_t number, const Ledger& ledger,
                         const PortMap& ports, Performance& performance);

WorkloadFigures measure_workload(const Workload& workload, const Ledger& ledger,
                                 const PortMap& ports);

}  // namespace weft
