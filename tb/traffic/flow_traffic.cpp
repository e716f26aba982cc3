#include "weft/tb/traffic/flow_traffic.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "weft/base/table_file.h"

namespace weft {

void read_flows(const std::filesystem::path& path, Endpoint endpoints, unsigned lanes,
                Workload& workload) {
  constexpr double rounding = 1e-9;
  TableFile table{path, {source_column, destination_column, {"load", "load|rate"}, flits_column}};
  std::vector<double> loads(endpoints);
  std::map<std::uint32_t, double> rates;  // by length
  while (const std::optional<Cells> row = table.next()) {
    at_place(table.place(), [&] {
      const TrafficFlow flow{parse_count32((*row)[0]), parse_count32((*row)[1]),
                             parse_real(with_decimal_point((*row)[2])), parse_count32((*row)[3])};
      validate(flow, endpoints);
      if ((loads[flow.source] += flow.load) > lanes + rounding) {
        throw InputError(fmt::format("the loads of source {} come to {:g}; keep them within {}",
                                     flow.source, loads[flow.source], lanes));
      }
      if (flow.load == 0) return;
      workload.flows.push_back(flow);
      rates[flow.flits] += flow.load / flow.flits;
    });
  }
  if (rates.empty())
    throw InputError(path.string() + ": there are no flows; write rows of src,dst,load,flits");
  workload.load = std::min<double>(lanes, *std::max_element(loads.begin(), loads.end()));
  workload.packet_lengths = lengths_in(rates);
}

FlowTraffic::FlowTraffic(const Workload& workload, Endpoint endpoints, unsigned lanes)
    : lanes_(lanes), sources_(endpoints) {
  for (const TrafficFlow& flow : workload.flows) {
    Source& source = sources_[flow.source];
    source.flows.push_back(&flow);
    source.rates.push_back((source.rates.empty() ? 0 : source.rates.back()) +
                           flow.load / flow.flits);
  }
  for (const Source& source : sources_) {
    Random random{workload.seed, ForSources, states_.size()};
    const Cycle first = source.flows.empty() ? never : draw_idle_chances(source, random);
    states_.push_back({random, first});
  }
}

Cycle FlowTraffic::draw_idle_chances(const Source& source, Random& random) const {
  return draw_geometric(random, 1 / std::log1p(-std::min(1.0, source.rates.back() / lanes_)));
}

Traffic::Created FlowTraffic::create(const Source& source, State& state) const {
  const Cycle cycle = cycle_of(state);
  const auto drawn = std::lower_bound(source.rates.begin(), source.rates.end() - 1,
                                      state.random.fraction() * source.rates.back());
  const TrafficFlow& flow = *source.flows[drawn - source.rates.begin()];
  state.next_chance += 1 + draw_idle_chances(source, state.random);
  return {cycle, cycle_of(state), flow.destination, flow.flits};
}

Traffic::Created FlowTraffic::take(Endpoint source) {
  const Created packet = create(sources_[source], states_[source]);
  taken_.count(packet);
  return packet;
}

Census FlowTraffic::census(Cycle cycle) const {
  Census census = taken_;
  for (Endpoint source = 0; source < sources_.size(); ++source) {
    State copy = states_[source];
    census.count_backlog(cycle_of(copy), cycle, [&] { return create(sources_[source], copy); });
  }
  return census;
}

}  // namespace weft
