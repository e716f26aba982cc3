#include <fmt/format.h>

#include "support/catch.h"
#include "support/csv_reader.h"
#include "support/runs.h"
#include "support/scratch.h"
#include "weft/topology/route.h"

// What fabrics of routers and buses deliver, against theory and published figures.
namespace weft::test {
namespace {

double accepted(const std::string& words) { return simulate(words).accepted_load.value(); }

TEST_CASE("a saturated crossbar meets Karol's head-of-line limits", "[throughput]") {
  const auto [ports, limit] = GENERATE(table<unsigned, double>({{2, 0.75},
                                                                {3, 0.682540},
                                                                {4, 0.655242},
                                                                {5, 0.639917},
                                                                {6, 0.630150},
                                                                {7, 0.623371},
                                                                {8, 0.618390},
                                                                {16, 0.601616}}));
  CHECK(accepted(fmt::format("crossbar:{} --load 1 --packet-flits 1 --cycles 200000", ports)) ==
        Approx(limit).margin(0.005));
}

TEST_CASE("saturated routers come within a tenth of BookSim's", "[throughput]") {
  const auto [fabric, booksim] =
      GENERATE(table<std::string, double>({{"mesh:8x8,vcs=2", 0.40},
                                           {"torus:8x8,vcs=4", 0.55},
                                           {"hypercube:64,vcs=2", 0.86},
                                           {"fat-tree:64,radix=4,vcs=2", 0.64}}));
  CAPTURE(fabric);
  CHECK(accepted(fabric + " --depth 8 --load 1") >= 0.9 * booksim);
}

TEST_CASE("a grid saturates where its busiest link does", "[throughput]") {
  const auto [words, gamma] =
      GENERATE(table<std::string, double>({{"mesh:8x8 --traffic transpose", 7},
                                           {"mesh:8x8 --traffic bitcomp", 4},
                                           {"torus:8x8 --traffic bitrev", 4},
                                           {"bus:8", 8},
                                           {"tdm-bus:8 --traffic neighbor", 8}}));
  CAPTURE(words);
  const auto status = [&, &words = words](double load) {
    return simulate(fmt::format("{} --packet-flits 1 --cycles 40000 --load {}", words, load))
        .status();
  };
  // Blocked packets hold up others, so a grid falls short of the limit; a torus by more or less,
  // as its few flows happen to share VCs.
  CHECK(status(0.75 / gamma) == Status::Ok);
  CHECK(status(1.1 / gamma) == Status::Saturated);
}

// Each flow meets a new one at two routers, where it gets one turn in three at worst.
TEST_CASE("an overloaded router starves no source of a shared VC", "[throughput]") {
  const std::string words = GENERATE("depth=1 --packet-flits 1", "depth=2 --packet-flits 4");
  const Scratch scratch;
  simulate("ring:8,vcs=2," + words + " --traffic tornado --load 1 --cycles 4000 --record " +
           (scratch / "sent.csv").string());
  std::vector<unsigned> sent(8);
  for (CsvRow& row : read_csv(scratch / "sent.csv")) ++sent.at(std::stoul(row["src"]));
  CAPTURE(words, sent);
  const auto [least, most] = std::minmax_element(sent.begin(), sent.end());
  CHECK(9 * *least >= *most);
}

TEST_CASE("uniform traffic crosses as many routers as theory says", "[throughput]") {
  CHECK(simulate("mesh:8x8 --cycles 50000").hops_mean.value() == Approx(6.25).margin(0.03));
  CHECK(simulate("torus:8x8 --cycles 50000").hops_mean.value() == Approx(5).margin(0.03));
}

TEST_CASE("an idle fabric of any family takes a cycle for each hop and stage", "[throughput]") {
  const std::string fabric = GENERATE(from_range(small_fabrics()));
  const FabricSpec spec = settings_of(fabric).fabric;
  const Netlist netlist = build_netlist(spec);
  if (netlist.types.front().is_time_division) return;  // its latency depends on the turn
  for (Endpoint sink = 0; sink < spec.endpoints; ++sink) {
    CAPTURE(fabric, sink);
    const Cycle hops = Tracer{netlist}.path(1, sink).size();
    REQUIRE(simulate(fmt::format("{} --send 1:{} --packet-flits 20", fabric, sink)).latency->max ==
            hops + (hops - 1) * spec.link_stages + 2 * spec.endpoint_stages + 19);
  }
}

TEST_CASE("every family drains from past saturation with nothing lost", "[throughput]") {
  const std::string fabric = GENERATE(from_range(small_fabrics()));
  const std::string words = fabric + " --load 1 --packet-flits 1,3,17 --sink-stall 0.1";
  CAPTURE(words);
  const RunResult result = simulate(words);
  CHECK(result.status() == Status::Saturated);
  CHECK(result.packets_delivered == result.packets_injected);
}

TEST_CASE("a permutation crosses a Benes or a Clos with no blocking", "[throughput]") {
  const std::string fabric = GENERATE("benes:16", "clos:16,n=4,m=4");
  const std::string traffic =
      GENERATE("--traffic randperm --load 1 --packet-flits 1",
               "--traffic transpose --load 1 --packet-flits 1",
               "--send 0:4 --send 1:0 --send 2:12 --send 3:8 --send 9:1 --send 8:5");
  CHECK(simulate(fabric + " --explain true " + traffic).blocking.value().count == 0);
}

TEST_CASE("a deadlock is found promptly though other traffic flows on", "[deadlock]") {
  // Row 0 locks up at once, while a long packet streams along row 1.
  const RunResult result = simulate(
      "torus:5x3,vcs=1,depth=2 --allow-deadlock true --packet-flits 4000 --send 0:2 --send 1:3 "
      "--send 2:4 --send 3:0 --send 4:1 --send 5:6");
  CHECK(result.status() == Status::Deadlock);
  CHECK(result.cycles < 40);
  const std::vector<BlockingEvent>& ring = result.failure.value().ring;
  REQUIRE(ring.size() == 5);
  for (std::size_t index = 0; index < ring.size(); ++index) {
    CHECK(ring[index].wait.by.id == ring[(index + 1) % ring.size()].packet.id);
  }
}

TEST_CASE("deadlock and saturation are never taken for each other", "[deadlock]") {
  const unsigned seed = GENERATE(range(0U, 8U));
  const auto status = [&](const std::string& words) {
    return simulate(fmt::format("{} --allow-deadlock true --load 1 --seed {}", words, seed))
        .status();
  };
  CHECK(status("ring:8,vcs=1,link-stages=2 --cycles 1e9") == Status::Deadlock);
  CHECK(status("ccc:24,vcs=1 --packet-flits 1,9 --cycles 1e9") == Status::Deadlock);
  // It can deadlock too, but not under traffic that all ends at one sink.
  CHECK(status("ring:8,vcs=1,link-stages=2 --traffic hotspot --cycles 2000") == Status::Saturated);
}

}  // namespace
}  // namespace weft::test
