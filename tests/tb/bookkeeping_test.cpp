#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "support/catch.h"
#include "weft/tb/calendar.h"
#include "weft/tb/flow_order.h"
#include "weft/tb/histogram.h"

// The testbench's own data structures, each against a plain container.
namespace weft {
namespace {

TEST_CASE("the calendar wakes each endpoint in its cycle", "[calendar]") {
  constexpr Endpoint endpoints = 70;
  const Cycle longest_gap = GENERATE(3, 4097, 100'000);
  std::mt19937_64 random{longest_gap};
  Calendar calendar{endpoints};
  std::map<Cycle, std::vector<Endpoint>> expected;
  const auto schedule = [&](Endpoint endpoint, Cycle earliest) {
    const Cycle cycle = earliest + random() % longest_gap;
    calendar.schedule(endpoint, cycle);
    expected[cycle].push_back(endpoint);
  };
  for (Endpoint endpoint = 0; endpoint < endpoints; ++endpoint) schedule(endpoint, 0);

  for (int step = 0; step < 3000; ++step) {
    auto due = expected.extract(expected.begin());
    REQUIRE(calendar.next_due() == due.key());
    std::vector<Endpoint> woken;
    calendar.wake_due(due.key(), [&](Endpoint endpoint) { woken.push_back(endpoint); });
    std::sort(due.mapped().begin(), due.mapped().end());
    REQUIRE(woken == due.mapped());
    for (const Endpoint endpoint : woken) schedule(endpoint, due.key() + 1);
  }
}

TEST_CASE("percentiles match a sorted list", "[histogram]") {
  const std::uint64_t bound = GENERATE(1ULL, 4096ULL, 1ULL << 40);
  std::mt19937_64 random{bound};
  std::vector<std::uint64_t> values(1001);
  Histogram histogram;
  for (std::uint64_t& value : values) histogram.add(value = random() % bound);
  std::sort(values.begin(), values.end());

  CHECK(histogram.max() == values.back());
  CHECK(histogram.mean() == Approx(std::accumulate(values.begin(), values.end(), 0.0) / 1001));
  for (const auto& [percent, rank] : {std::pair{50U, 501U}, {99U, 991U}, {100U, 1001U}}) {
    const std::uint64_t exact = values[rank - 1];
    CHECK(histogram.percentile(percent) >= exact);
    CHECK(histogram.percentile(percent) <= exact + (bound <= 4096 ? 0 : exact / 2000));
  }
}

TEST_CASE("packets are found and overtaking is seen as the table grows", "[scoreboard]") {
  const Endpoint endpoints = GENERATE(16U, 1024U);
  std::mt19937_64 random{endpoints};
  const Netlist netlist = build_netlist({"omega", 1024});
  PacketTable table{netlist, tag_bits_needed(netlist)};
  FlowOrder order{table};
  std::vector<Packet> in_flight;
  std::map<std::pair<Endpoint, Endpoint>, std::set<PacketId>> flows;

  for (Cycle step = 0; step < 200'000; ++step) {
    if (random() % 8000 >= in_flight.size()) {
      const Packet packet = table.add(step, static_cast<Endpoint>(random() % endpoints),
                                      static_cast<Endpoint>(random() % endpoints), 65536);
      order.push(packet);
      in_flight.push_back(packet);
      flows[{packet.source, packet.destination}].insert(packet.id);
      continue;
    }
    std::swap(in_flight[random() % in_flight.size()], in_flight.back());
    const Packet sent = in_flight.back();
    in_flight.pop_back();
    const Packet found = table.find(table.tag_of(sent.id)).value();
    std::set<PacketId> overtaken;
    order.pop(found, [&](PacketId id) { overtaken.insert(id); });
    table.remove(found.id);

    std::set<PacketId>& flow = flows[{sent.source, sent.destination}];
    REQUIRE(std::tie(found.created, found.source, found.destination, found.flits) ==
            std::tie(sent.created, sent.source, sent.destination, sent.flits));
    REQUIRE(overtaken == std::set(flow.begin(), flow.find(sent.id)));
    REQUIRE_FALSE(table.contains(table.tag_of(sent.id)));
    flow.erase(sent.id);
  }
}

}  // namespace
}  // namespace weft
