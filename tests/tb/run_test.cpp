#include <fmt/format.h>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/tb/traffic/random_traffic.h"

namespace weft::test {
namespace {

TEST_CASE("an idle fabric takes its stages plus the flits less one", "[run]") {
  const auto [fabric, path_cycles] = GENERATE(
      table<std::string, Cycle>({{"omega:2", 1},
                                 {"omega:64", 6},
                                 {"fly:16,depth=2", 4},
                                 {"baseline:8,link-stages=2", 3 + 2 * 2},
                                 {"butterfly:8,link-stages=1,endpoint-stages=3", 4 + 3 + 2 * 3}}));
  const Cycle flits = GENERATE(1, 4, 100);
  const RunResult result =
      simulate(fmt::format("{} --send 1:0@7 --packet-flits {}", fabric, flits));
  CAPTURE(fabric);
  CHECK(result.latency.value().max == path_cycles + flits - 1);
  CHECK(result.blocking.value().count == 0);
}

TEST_CASE("a saturated 2x2 switch delivers three quarters", "[run]") {
  const RunResult result = simulate("omega:2 --load 1 --packet-flits 1 --cycles 1000000");
  CHECK(result.status() == Status::Saturated);
  CHECK(result.accepted_load.value() == Approx(0.75).margin(0.002));
  CHECK_FALSE(result.latency);
  CHECK(result.packets_delivered == result.packets_injected);
}

TEST_CASE("the busiest link of omega:64 limits each permutation", "[run]") {
  const auto [pattern, limit] = GENERATE(
      table<std::string, double>({{"transpose", 1.0 / 8}, {"bitrev", 1.0 / 8}, {"bitcomp", 1}}));
  const RunResult result = simulate("omega:64 --load 1 --packet-flits 1 --traffic " + pattern);
  CHECK(result.accepted_load.value() == Approx(limit).epsilon(0.001));
}

TEST_CASE("the wait at a source is that of a Geo-D-1 queue", "[run]") {
  // With no conflict in the fabric, the mean wait is load * (flits - 1) / (2 * (1 - load)).
  const RunResult result = simulate("omega:16 --traffic neighbor --load 0.7 --cycles 400000");
  CHECK(result.latency.value().mean == Approx(4 + 3 + 0.7 * 3 / (2 * 0.3)).epsilon(0.01));
}

TEST_CASE("stalling sinks cap the throughput", "[run]") {
  const RunResult result =
      simulate("omega:16 --traffic neighbor --load 1 --sink-stall 0.4 --cycles 50000");
  CHECK(result.accepted_load.value() == Approx(0.6).margin(0.005));
}

TEST_CASE("latency covers exactly the packets created in the window", "[run]") {
  const std::string words = "omega:16 --load 0.45 --warmup 300 --cycles 500";
  RandomTraffic traffic{settings_of(words).workload, {16}};
  std::uint64_t created = 0;
  for (Endpoint source = 0; source < 16; ++source) {
    while (traffic.next_cycle(source) < 800) created += traffic.take(source).cycle >= 300 ? 1 : 0;
  }
  CHECK(simulate(words).latency.value().packets == created);
}

TEST_CASE("a fabric that keeps up is not called saturated", "[saturation]") {
  const std::string words =
      GENERATE("omega:64 --load 0.35", "omega:2 --load 0.7 --packet-flits 1",
               "omega:256 --load 0.2 --warmup 0 --cycles 10",
               "omega:8 --load 0.3 --warmup 20 --cycles 30", "omega:4 --load 0.001 --cycles 500",
               "omega:16 --load 0.2 --burst 30", "omega:16 --load 0.1 --packet-flits 1:20,300:1",
               "omega:16 --load 0.05 --sink-stall 0.1 --stall-cycles 200",
               "omega:16 --load 1 --packet-flits 1 --traffic tornado", "omega:8 --load 0",
               "omega:1024 --load 0.05 --warmup 100 --cycles 10");
  for (unsigned seed = 0; seed < 30; ++seed) {
    CAPTURE(words, seed);
    REQUIRE(simulate(fmt::format("{} --seed {}", words, seed)).status() == Status::Ok);
  }
}

TEST_CASE("each kind of saturation is found and gives no latency", "[saturation]") {
  const auto [words, evidence] = GENERATE(table<std::string, std::string>(
      {{"omega:64 --load 0.6", "flits created were delivered"},
       {"omega:64 --load 0.05 --traffic hotspot", "flits created were delivered"},
       {"omega:8 --load 0.9 --burst 100", "flits created were delivered"},
       {"omega:2 --load 1 --burst 16", "flits created were delivered"},
       {"omega:64 --load 1 --burst 10000", "flits created were delivered"},
       {"omega:8 --load 0.6 --packet-flits 64", "flits created were delivered"},
       {"omega:64 --traffic hotspot --load 0.016 --packet-flits 64", "offered 102.4%"},
       {"omega:16,depth=1024 --traffic bitrev --load 0.262 --packet-flits 1", "keeps growing"},
       {"mesh:32x32 --load 0.25 --warmup 0 --cycles 1", "busiest link is offered 200%"},
       // 2% more than the switch passes
       {"omega:2 --load 0.765 --packet-flits 1 --cycles 500000", "backlog keeps growing"},
       // The hot sink gets 2% too much, and fixed priority leaves it all with the last source.
       {"omega:16,arbiter=fixed --traffic hotspot --load 0.064 --cycles 100000", "source 15"}}));
  CAPTURE(words);
  const RunResult result = simulate(words);
  CHECK_THAT(result.saturation.value_or("none"), mentions(evidence));
  CHECK_FALSE(result.latency);
  CHECK(result.packets_delivered == result.packets_injected);
}

TEST_CASE("idle cycles cost nothing", "[run]") {
  const RunResult result = simulate("omega:8 --send 0:1 --send 2:3@1e14 --sink-stall 0.5");
  CHECK(result.packets_delivered == 2);
  CHECK(result.cycles > 100'000'000'000'000);
  CHECK(simulate("omega:8 --load 1e-9 --cycles 1e12").latency.value().p50 == 6);
}

TEST_CASE("the digest tells apart who received what and when", "[run]") {
  const auto digest = [](const std::string& words) { return simulate(words).digest; };
  const std::uint64_t base = digest("omega:8 --send 1:2");
  CHECK(base == digest("fly:8 --send 1:2"));
  CHECK(base != digest("omega:8 --send 2:1"));
  CHECK(base != digest("omega:8 --send 1:3"));
  CHECK(base != digest("omega:8 --send 1:2@1"));
  CHECK(base != digest("omega:8,link-stages=1 --send 1:2"));
}

TEST_CASE("a second SystemC fabric in a process is refused in plain words", "[run]") {
  REQUIRE(simulate("omega:2 --send 0:1 --engine systemc").status() == Status::Ok);
  CHECK_THROWS_WITH(simulate("omega:2 --send 0:1 --engine systemc"), mentions("process"));
}

}  // namespace
}  // namespace weft::test
