#include <catch2/catch.hpp>
#include <limits>
#include <random>

#include "support/runs.h"
#include "weft/fast/fast_engine.h"
#include "weft/topology/route.h"

namespace weft::test {
namespace {

std::vector<std::string> waits_in(const std::string& words) {
  const Netlist netlist = build_netlist(settings_of(words).fabric);
  const RunResult result = simulate(words);
  std::vector<std::string> lines;
  for (const BlockingEvent& event : result.blocking.value().longest) {
    lines.push_back(std::string{name_of(event.wait.cause)} + ", " + describe(event, netlist));
  }
  return lines;
}

using Lines = std::vector<std::string>;

TEST_CASE("a conflict of single flits is a lost arbitration", "[blocking]") {
  CHECK(waits_in("omega:2 --send 0:1 --send 1:1 --packet-flits 1") ==
        Lines{"lost_arbitration, cycle 1: packet 1→1 waits 1 cycle at stage 0 switch 0: "
              "output 1 goes to packet 0→1"});
}

TEST_CASE("a packet behind a blocked one waits at its source and in the buffer", "[blocking]") {
  CHECK(waits_in("omega:2 --send 0:1 --send 1:1 --send 1:0 --packet-flits 3") ==
        Lines{"source_queue, cycle 0: packet 1→0 waits 3 cycles at source 1: "
              "it is queued behind packet 1→1",
              "output_held, cycle 1: packet 1→1 waits 3 cycles at stage 0 switch 0: "
              "output 1 is held by packet 0→1",
              "behind_head, cycle 4: packet 1→0 waits 3 cycles at stage 0 switch 0: "
              "it is queued for output 0 behind packet 1→1"});
}

TEST_CASE("back-pressure names the packet that heads the full buffer", "[blocking]") {
  // 0→0 holds the last switch's output, 1→0 fills a buffer behind it, and 3→1 needs that buffer.
  CHECK_THAT(waits_in("omega:4 --send 0:0 --send 1:0 --send 3:1@4"),
             Catch::VectorContains(std::string{
                 "downstream_full, cycle 5: packet 3→1 waits 2 cycles at stage 0 switch 1: "
                 "output 0 leads to a full buffer, headed by packet 1→0"}));
}

TEST_CASE("late flits and stalled sinks are waits too", "[blocking]") {
  CHECK(waits_in("omega:2,depth=1 --send 0:1 --packet-flits 2") ==
        Lines{"flit_gap, cycle 2: packet 0→1 waits 1 cycle at stage 0 switch 0: "
              "its next flit is late to output 1"});
  CHECK_THAT(waits_in("omega:2 --send 0:1 --packet-flits 1 --sink-stall 0.999").at(0),
             Catch::StartsWith("sink_stall, cycle 1:") && Catch::EndsWith("sink 1, which stalls"));
}

TEST_CASE("routers and buses have causes of their own", "[blocking]") {
  CHECK(waits_in("linear:3,vcs=1 --send 0:2 --send 1:2") ==
        Lines{"output_held, cycle 2: packet 0→2 waits 3 cycles at switch 1: "
              "output 1 is held by packet 1→2"});
  CHECK(waits_in("bus:4 --send 1:0 --send 2:3") ==
        Lines{"output_held, cycle 1: packet 2→3 waits 4 cycles at switch 0: "
              "the bus is held by packet 1→0"});
  CHECK(waits_in("tdm-bus:4 --send 3:0 --packet-flits 1") ==
        Lines{"slot_wait, cycle 1: packet 3→0 waits 2 cycles at switch 0: "
              "it waits for its turn on the bus"});
  // Both packets have the dateline ahead, and so need the same one of the two VCs.
  CHECK_THAT(waits_in("ring:8 --send 5:0 --send 6:1").at(0),
             Catch::StartsWith("no_vc, cycle 2: packet 5→0 waits 3 cycles at switch 6"));
}

TEST_CASE("the waits add up to the latency above the idle fabric's", "[blocking]") {
  const std::uint64_t seed = GENERATE(range(0, 200));
  const std::string fabric =
      seed < 50 ? random_hardware(seed, 4) : small_fabrics()[seed % small_fabrics().size()];
  const std::string words = fabric + random_traffic(seed, fabric);
  CAPTURE(words);
  Settings settings = settings_of(words);
  std::mt19937_64 random{seed};
  const auto endpoint = [&] { return static_cast<Endpoint>(random() % settings.fabric.endpoints); };
  const std::uint32_t flits = settings.workload.packet_lengths.back().flits;
  settings.workload.packet_lengths = {{flits}};
  for (int packet = 0; packet < 60; ++packet) {
    settings.workload.sends.push_back({endpoint(), endpoint(), random() % 40});
  }
  const Netlist netlist = build_netlist(settings.fabric);
  RunOptions options;
  options.explain = true;
  options.events_kept = std::numeric_limits<std::size_t>::max();
  const RunResult result = run(netlist, *make_fast_engine(netlist), settings.workload, options);

  Cycle total = 0;
  for (const BlockingEvent& event : result.blocking.value().longest) {
    REQUIRE(event.wait.cause != Cause::Unknown);
    total += event.cycles;
  }
  const FabricSpec& spec = settings.fabric;
  for (const Send& send : settings.workload.sends) {
    const Cycle hops = Tracer{netlist}.path(send.source, send.destination).size();
    total += hops + (hops - 1) * spec.link_stages + 2 * spec.endpoint_stages + flits - 1;
  }
  CHECK(static_cast<Cycle>(std::llround(result.latency.value().mean * 60)) == total);
}

TEST_CASE("only the longest waits are kept", "[blocking]") {
  const Settings settings = settings_of("omega:16 --load 0.4 --cycles 2000");
  const Netlist netlist = build_netlist(settings.fabric);
  const auto lengths_of_longest = [&](std::size_t kept) {
    const RunOptions options{true, kept, nullptr, {}};
    const RunResult result = run(netlist, *make_fast_engine(netlist), settings.workload, options);
    std::vector<Cycle> lengths;
    for (const BlockingEvent& event : result.blocking->longest) lengths.push_back(event.cycles);
    return lengths;
  };
  std::vector<Cycle> all = lengths_of_longest(1'000'000);
  REQUIRE(all.size() > 1000);
  std::sort(all.rbegin(), all.rend());
  all.resize(100);
  CHECK(lengths_of_longest(100) == all);
}

}  // namespace
}  // namespace weft::test
