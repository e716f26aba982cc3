#include <map>
#include <set>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/tb/sink_driver.h"
#include "weft/tb/traffic/random_traffic.h"

namespace weft::test {
namespace {

using Packets = std::vector<Traffic::Created>;

/// What one source of omega:16 creates with these options.
Packets packets_of(const std::string& options, std::size_t count, Endpoint source = 0) {
  RandomTraffic traffic{settings_of("omega:16 " + options).workload, {16}};
  Packets packets(count);
  for (Traffic::Created& packet : packets) packet = traffic.take(source);
  return packets;
}

template <class Condition>
double share_of(const Packets& packets, Condition condition) {
  return static_cast<double>(std::count_if(packets.begin(), packets.end(), condition)) /
         static_cast<double>(packets.size());
}

TEST_CASE("each permutation pattern has its textbook meaning", "[traffic]") {
  const auto [name, of_0b0110, of_0b1101] =
      GENERATE(table<std::string, Endpoint, Endpoint>({{"transpose", 0b1001, 0b0111},
                                                       {"bitrev", 0b0110, 0b1011},
                                                       {"bitcomp", 0b1001, 0b0010},
                                                       {"shuffle", 0b1100, 0b1011},
                                                       {"tornado", 13, 4},
                                                       {"neighbor", 7, 14}}));
  CAPTURE(name);
  CHECK(packets_of("--traffic " + name, 1, 0b0110)[0].destination == of_0b0110);
  CHECK(packets_of("--traffic " + name, 1, 0b1101)[0].destination == of_0b1101);
}

TEST_CASE("on a grid tornado and neighbor move along every dimension", "[traffic]") {
  const auto destination = [](const std::string& pattern, Endpoint source) {
    const Settings settings = settings_of("torus:8x5 --traffic " + pattern);
    return Destinations{settings.workload, settings.fabric.sides}.permutation().at(source);
  };
  CHECK(destination("tornado", 6 + 8 * 4) == 1 + 8 * 1);
  CHECK(destination("neighbor", 7 + 8 * 1) == 0 + 8 * 2);
}

TEST_CASE("randperm is a permutation that the seed picks", "[traffic]") {
  const auto permutation = [](const std::string& seed) {
    std::vector<Endpoint> destinations;
    for (Endpoint source = 0; source < 16; ++source) {
      destinations.push_back(
          packets_of("--traffic randperm --seed " + seed, 3, source)[2].destination);
    }
    return destinations;
  };
  const std::vector<Endpoint> first = permutation("1");
  CHECK(std::set(first.begin(), first.end()).size() == 16);
  CHECK(first != permutation("2"));
}

TEST_CASE("uniform and hotspot traffic spread as they should", "[traffic]") {
  const Packets uniform = packets_of("--traffic uniform", 100'000);
  const Packets hot = packets_of("--traffic hotspot --hotspot 5 --hotspot-fraction 0.2", 100'000);
  for (Endpoint sink = 0; sink < 16; ++sink) {
    const auto goes_there = [&](const auto& packet) { return packet.destination == sink; };
    CHECK(share_of(uniform, goes_there) == Approx(1.0 / 16).margin(0.004));
    CHECK(share_of(hot, goes_there) == Approx(0.05 + (sink == 5 ? 0.2 : 0)).margin(0.005));
  }
}

TEST_CASE("a source creates the load asked for whatever its bursts and lengths", "[traffic]") {
  const double load = GENERATE(0.001, 0.3, 1.0);
  const std::string shape = GENERATE("--packet-flits 1", "--packet-flits 1:3,9:1",
                                     "--burst 6 --packet-flits 2,7", "--burst 1.5");
  CAPTURE(load, shape);
  const Packets packets = packets_of(shape + " --load " + std::to_string(load), 400'000);
  double flits = 0;
  for (const Traffic::Created& packet : packets) flits += packet.flits;
  CHECK(flits / static_cast<double>(packets.back().next_cycle) == Approx(load).epsilon(0.02));
}

TEST_CASE("gaps are geometric and lengths follow their weights", "[traffic]") {
  const Packets packets = packets_of("--load 0.6 --packet-flits 1:3,9:1", 200'000);
  CHECK(share_of(packets, [](const auto& p) { return p.flits == 9; }) ==
        Approx(0.25).margin(0.005));
  for (const auto& [gap, chance] :
       std::map<Cycle, double>{{0, 0}, {1, 0.2}, {2, 0.16}, {3, 0.128}}) {
    const auto has_gap = [gap = gap](const auto& p) { return p.next_cycle - p.cycle == gap; };
    CHECK(share_of(packets, has_gap) == Approx(chance).margin(0.004));
  }
}

TEST_CASE("bursts are runs of packets back to back", "[traffic]") {
  const Packets packets = packets_of("--load 0.01 --burst 8", 200'000);
  const auto ends_burst = [](const auto& p) { return p.next_cycle - p.cycle > p.flits; };
  CHECK(1 / share_of(packets, ends_burst) == Approx(8).epsilon(0.03));
}

TEST_CASE("a census counts packets that are not yet taken and leaves them be", "[traffic]") {
  const Packets packets = packets_of("--load 0.5 --packet-flits 1,5", 100);
  RandomTraffic traffic{settings_of("omega:16 --load 0.5 --packet-flits 1,5").workload, {16}};
  traffic.take(0);
  std::uint64_t backlog = 0;
  for (std::size_t index = 1; index < 99; ++index) backlog += packets[index].flits;
  CHECK(traffic.census(packets[99].cycle).backlog_flits[0] == backlog);
  CHECK(traffic.take(0).cycle == packets[1].cycle);
}

TEST_CASE("sinks stall for the share and in the lengths asked", "[traffic]") {
  StreamPins pins{100, 0};
  SinkDriver driver{settings_of("omega:2 --sink-stall 0.3 --stall-cycles 5").workload, pins};
  double stalls = 0;
  bool was_ready = true;
  unsigned changes_within_a_period = 0;
  for (Cycle cycle = 0; cycle < 500'000; ++cycle) {
    driver.drive(cycle);
    stalls += pins.ready[70] ? 0 : 1;
    if (std::exchange(was_ready, pins.ready[70]) != pins.ready[70] && cycle % 5 != 0) {
      ++changes_within_a_period;
    }
  }
  CHECK(stalls / 500'000 == Approx(0.3).margin(0.006));
  CHECK(changes_within_a_period == 0);
}

}  // namespace
}  // namespace weft::test
