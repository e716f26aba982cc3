#include <map>

#include "support/csv_reader.h"
#include "support/program.h"
#include "support/runs.h"
#include "support/vcd_reader.h"
#include "weft/base/random.h"
#include "weft/waves/analysis/flow_tally.h"

namespace weft::test {
namespace {

Cycle waiting_in(const json& explanation) {
  Cycle cycles = 0;
  for (const json& of_cause : explanation["causes"]) cycles += of_cause.get<Cycle>();
  return cycles;
}

/// The explanation accounts for the latency that the scoreboard measured.
void check_sum(const json& result) {
  const json& explanation = result["explanation"];
  CHECK(explanation["zero_load_cycles"].get<Cycle>() + waiting_in(explanation) ==
        explanation["latency_cycles"]);
  CHECK(explanation["latency_cycles"].get<double>() / explanation["packets"].get<double>() ==
        Approx(result["latency"]["mean"].get<double>()).epsilon(1e-12));
}

TEST_CASE("the rankings are the sums of the events in the CSV", "[explain]") {
  const auto [run, is_saturated] = GENERATE(
      table<std::string, bool>({{"omega:16 --load 0.3", false},
                                {"torus:4x4,link-stages=1 --load 0.2 --sink-stall 0.2", false},
                                {"omega:512 --load 0.1 --warmup 100", false},
                                {"mesh:4x4 --load 0.9", true}}));
  CAPTURE(run);
  const Scratch scratch;
  const json result = weft_json(scratch, "run --cycles 1000 --explain --events e.csv " + run);
  const std::vector<CsvRow> rows = read_csv(scratch / "e.csv");
  CHECK(result["blocking_count"] == rows.size());
  std::map<std::string, std::map<std::string, Cycle>> sums;
  for (const CsvRow& row : rows) {
    if (is_saturated ? row.at("cause") == "source_queue" : row.at("measured") == "false") continue;
    const Cycle cycles = std::stoull(row.at("cycles"));
    sums["causes"][row.at("cause")] += cycles;
    sums["suffering"][row.at("src") + " " + row.at("dst")] += cycles;
    if (!row.at("holder").empty())
      sums["causing"][row.at("holder_src") + " " + row.at("holder_dst")] += cycles;
    if (!row.at("root_switch").empty())
      sums["roots"][row.at("root_switch") + " " + row.at("root_out_port")] += cycles;
  }
  const json& explanation = result["explanation"];
  for (const auto& [cause, cycles] : sums["causes"]) CHECK(explanation["causes"][cause] == cycles);
  for (const std::string list : {"roots", "causing", "suffering"}) {
    std::vector<Cycle> expected;
    for (const auto& [name, cycles] : sums[list]) expected.push_back(cycles);
    std::sort(expected.rbegin(), expected.rend());
    expected.resize(std::min<std::size_t>(expected.size(), 100));
    std::vector<Cycle> ranked;
    for (const json& item : explanation[list]) {
      ranked.push_back(
          sums[list][list == "roots" ? item["switch"].dump() + " " + item["out_port"].dump()
                                     : item["src"].dump() + " " + item["dst"].dump()]);
      REQUIRE(item["cycles"] == ranked.back());
    }
    CHECK(ranked == expected);
  }
  if (!is_saturated) check_sum(result);
}

TEST_CASE("a tally of flows is the same as a map at every size", "[explain]") {
  const Endpoint endpoints = GENERATE(2U, 100U, 700U, 1U << 20);
  Random random{endpoints, 0};
  FlowTally tally{endpoints};
  std::map<std::pair<Endpoint, Endpoint>, Cycle> expected;
  for (int count = 0; count < 60'000; ++count) {
    const std::pair flow{random.below(endpoints), random.below(endpoints)};
    const Cycle cycles = 1 + random.below(9);
    tally.add(flow.first, flow.second, cycles);
    expected[flow] += cycles;
  }
  std::map<std::pair<Endpoint, Endpoint>, Cycle> found;
  for (const FlowShare& flow : tally.greatest(100'000))
    found[{flow.source, flow.destination}] = flow.cycles;
  CHECK((found == expected));
}

TEST_CASE("a hot spot is the root of the tree behind it and its flows are the cause", "[explain]") {
  const std::string fabric =
      GENERATE("omega:64", "mesh:6x6", "fat-tree:16,vcs=2", "butterfly:32,link-stages=1,depth=8",
               "torus:4x4,link-stages=2");
  CAPTURE(fabric);
  const Scratch scratch;
  const json hops = weft_json(scratch, "route " + fabric + " 0 9")["hops"];
  const json explanation =
      weft_json(scratch, "run " + fabric +
                             " --traffic hotspot --hotspot 9 --hotspot-fraction 0.5 --load 0.3 "
                             "--cycles 3000 --explain")["explanation"];
  const json& root = explanation["roots"][0];
  CHECK(root["switch"] == hops.back()["switch"]);
  CHECK(root["out_port"] == hops.back()["out_port"]);
  CHECK(root["cycles"].get<double>() > 0.7 * static_cast<double>(waiting_in(explanation)));
  CHECK(explanation["causing"][0]["dst"] == 9);
}

TEST_CASE("a journey keeps to the route and the slowest has the greatest latency", "[explain]") {
  const std::string fabric =
      GENERATE("benes:8,endpoint-stages=1", "torus:4x3,link-stages=2", "bus:5");
  CAPTURE(fabric);
  const Scratch scratch;
  const std::string run = "run " + fabric + " --load 0.15 --cycles 2000 --sink-stall 0.1";
  const json result = weft_json(scratch, run + " --follow slowest --follow 1:4@700");
  const json& slowest = result["journeys"][0];
  CHECK(slowest["latency"] == result["latency"]["max"]);
  CHECK(weft_json(scratch, run + " --follow " + slowest["id"].dump())["journeys"][0] == slowest);

  const json& journey = result["journeys"][1];
  CHECK(journey["created"] >= 700);
  const json hops = weft_json(scratch, "route " + fabric + " 1 4")["hops"];
  REQUIRE(journey["hops"].size() == hops.size());
  for (std::size_t hop = 0; hop < hops.size(); ++hop) {
    for (const char* key : {"switch", "in_port", "out_port"})
      CHECK(journey["hops"][hop][key] == hops[hop][key]);
  }
  Cycle cycles = slowest["zero_load"];
  for (const json& wait : slowest["waits"]) cycles += wait["cycles"].get<Cycle>();
  CHECK(cycles == slowest["latency"]);
}

TEST_CASE("a journey in words, and packets that cannot be followed", "[explain]") {
  const Scratch scratch;
  CHECK_THAT(
      scratch.shell("weft run omega:4 --send 0:3 --send 2:2 --follow 2→2").out,
      EndsWith("packet 2→2, id 1, 4 flits\n"
               "cycle 0  is created at source 2\n"
               "cycle 0  enters stage 0 switch 0 by input 1, and leaves by output 1 in cycle 5\n"
               "cycle 1    waits 4 cycles at stage 0 switch 0: output 1 is held by packet 0→3\n"
               "cycle 5  enters stage 1 switch 1 by input 0, and leaves by output 0 in cycle 6\n"
               "cycle 6  reaches sink 2\n"
               "cycle 9  its last flit arrives\n"
               "latency 9 = 5 at zero load + 4 waiting + 0 between flits\n"));
  CHECK_THAT(refusal(scratch, "run omega:4 --send 0:3 --follow 7"),
             mentions("no packet with id 7"));
  CHECK_THAT(refusal(scratch, "run omega:4 --follow 0:4"), mentions("--follow"));
  CHECK_THAT(refusal(scratch, "run omega:4 --follow fastest"), mentions("SRC:DST"));
  CHECK_THAT(refusal(scratch, "run omega:4 --events x --html ./x"), mentions("two results"));
}

TEST_CASE("every engine exports the same events", "[explain]") {
  const std::string fabric =
      GENERATE("butterfly:4,width=72,depth=2,link-stages=1", "ring:7,link-stages=2,vcs=3");
  const Scratch scratch;
  REQUIRE(scratch
              .shell("set -e; for engine in fast systemc rtl; do weft run " + fabric +
                     " --load 0.3 --sink-stall 0.2 --cycles 500 --outstanding 3 --follow slowest"
                     " --engine $engine --events $engine.csv | grep -A99 ^packet\\ > $engine.txt;"
                     " done; for kind in csv txt; do cmp fast.$kind systemc.$kind;"
                     " cmp fast.$kind rtl.$kind; done")
              .exit_status == 0);
  CHECK(read_csv(scratch / "fast.csv").size() > 500);
}

TEST_CASE("the waits in a user's design are inferred and add up", "[explain][guests]") {
  const std::string run =
      GENERATE("run omega:16 --design beat_crossbar.sv", "run mesh:4x4 --design credits.toml",
               "run mesh:3x3 --design ready.toml --at 4 --at 5", "verify axis_switch.sv",
               "verify credits.toml", "verify beat_crossbar.sv");
  CAPTURE(run);
  const Scratch scratch;
  scratch.copy_examples();
  const json result = weft_json(
      scratch, run + " --load 0.2 --sink-stall 0.1 --cycles 2000 --explain --events e.csv");
  check_sum(result);
  CHECK(result["inferred"] == true);
  CHECK(result["blocking"][0]["inferred"] == true);
  CHECK(read_csv(scratch / "e.csv").at(0).at("inferred") == "true");
  CHECK(20 * result["explanation"]["causes"]["unknown"].get<Cycle>() <
        waiting_in(result["explanation"]));
}

TEST_CASE("a conflict in a user's design names its place and its blocker", "[explain][guests]") {
  const auto [run, cycles, at] = GENERATE(table<std::string, int, int>(
      {{"run omega:16 --design beat_crossbar.sv --send 0:5 --send 1:5", 1, 26},
       {"run mesh:4x4 --design ready.toml --send 4:5 --send 6:5 --packet-flits 1", 1, 5},
       {"verify axis_switch.sv --send 0:2 --send 1:2", 4, 0}}));
  CAPTURE(run);
  const Scratch scratch;
  scratch.copy_examples();
  const json waits = weft_json(scratch, run)["blocking"];
  REQUIRE(waits.size() == 1);
  CHECK(waits[0]["cycles"] == cycles);
  CHECK(waits[0]["where"]["switch"] == at);
  CHECK(waits[0]["by"]["dst"] == waits[0]["packet"]["dst"]);
  CHECK(waits[0]["by"]["src"] != waits[0]["packet"]["src"]);
}

TEST_CASE("pairs inside a design are counted and traced", "[explain][guests]") {
  const Scratch scratch;
  scratch.copy_examples({{"watched.toml", "fifo =", "\"<b> $end\" ="}});
  const json result =
      weft_json(scratch, "run omega:2 --design watched.toml --send 0:1 --send 1:1@1 --vcd w.vcd");
  CHECK(result["watched"] == json::parse(R"([
    {"switch": 0, "name": "<b> $end1", "moving": 4, "stalled": 3, "longest_stall": 3},
    {"switch": 0, "name": "<b> $end0", "moving": 4, "stalled": 0, "longest_stall": 0}])"));
  const Vcd vcd{scratch / "w.vcd"};
  const std::string at = "weft.rtl.stage0.switch0.";
  CHECK(vcd.number(at + "watch._b_end1.valid", 30) == "1");
  CHECK(vcd.number(at + "watch._b_end1.ready", 30) == "0");
  CHECK(vcd.text(at + "in1.cause", 30) == "output_held");

  scratch.write("wrong.toml", replace_all(read_file(scratch / "watched.toml"), "gen_input", "gen"));
  CHECK_THAT(refusal(scratch, "run omega:2 --design wrong.toml"),
             mentions("wrong.toml:11") && mentions("no signal \"gen[0].pop\""));
}

}  // namespace
}  // namespace weft::test
