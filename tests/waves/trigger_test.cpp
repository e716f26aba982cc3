#include <regex>
#include <set>

#include "support/csv_reader.h"
#include "support/program.h"
#include "support/vcd_reader.h"
#include "weft/base/text.h"
#include "weft/base/types.h"

namespace weft::test {
namespace {

std::pair<Cycle, Cycle> cycles_in(const json& result) {
  return {result["waveform"]["first_cycle"], result["waveform"]["last_cycle"]};
}

TEST_CASE("a late window has just what the whole waveform has there", "[trigger]") {
  const std::string run =
      GENERATE("omega:4,link-stages=1 --load 0.4", "omega:4 --load 1 --packet-flits 1,9",
               "ring:5,link-stages=2,vcs=2 --load 0.5 --sink-stall 0.3",
               "mesh:2x2,depth=2 --load 0.9", "tdm-bus:3 --load 0.3", "linear:3 --load 0.02");
  CAPTURE(run);
  const Scratch scratch;
  const std::string common = "run --warmup 0 --cycles 2400 " + run;
  const json whole = weft_json(scratch, common + " --vcd whole.vcd");
  const json part = weft_json(scratch, common + " --vcd part.vcd --vcd-window 2200:2260");
  CHECK(part["digest"] == whole["digest"]);
  CHECK(cycles_in(part) == std::pair<Cycle, Cycle>{2200, 2260});
  const Vcd vcd{scratch / "part.vcd"};
  CHECK(vcd.start_time() == 22000);
  CHECK(first_difference(vcd, "weft.model", Vcd{scratch / "whole.vcd"}, "weft.model") == "none");
}

TEST_CASE("each trigger takes the cycles before and after its event", "[trigger]") {
  const Scratch scratch;
  const std::string run = "run omega:4 --load 0.3 --warmup 0 --cycles 3000";
  const json whole = weft_json(
      scratch, run + " --vcd whole.vcd --events e.csv --follow slowest --follow 1:2@2000");
  const auto first_wait = [&](Cycle from, Cycle longer_than) {
    std::tuple<Cycle, Cycle, Cycle> first{never, 0, 0};
    for (const CsvRow& row : read_csv(scratch / "e.csv")) {
      const std::tuple<Cycle, Cycle, Cycle> wait{std::stoull(row.at("cycle")),
                                                 std::stoull(row.at("packet")),
                                                 std::stoull(row.at("cycles"))};
      if (row.at("cause") != "source_queue" && std::get<0>(wait) >= from &&
          std::get<2>(wait) > longer_than)
        first = std::min(first, wait);
    }
    return std::pair{std::get<0>(first), std::get<0>(first) + std::get<2>(first) - 1};
  };
  const auto life = [](const json& journey) {
    const Cycle created = journey["created"];
    return std::pair{created, created + journey["latency"].get<Cycle>()};
  };
  const Vcd all{scratch / "whole.vcd"};
  for (const auto& [trigger, cycles] : std::map<std::string, std::pair<Cycle, Cycle>>{
           {"blocking --vcd-window 2500:", first_wait(2500, 0)},
           {"wait:5", first_wait(0, 5)},
           {"slowest", life(whole["journeys"][0])},
           {"packet:1:2@2000", life(whole["journeys"][1])},
           {"packet:" + whole["journeys"][1]["id"].dump() + " --engine systemc",
            life(whole["journeys"][1])}}) {
    CAPTURE(trigger);
    const json part = weft_json(
        scratch, (run + " --vcd part.vcd --before 9 --after 2 --trigger ").append(trigger));
    CHECK(cycles_in(part) == std::pair{cycles.first - 9, cycles.second + 2});
    CHECK(first_difference(Vcd{scratch / "part.vcd"}, "weft.model", all, "weft.model") == "none");
  }
}

TEST_CASE("a deadlock and a packet that is caught in it are triggers", "[trigger]") {
  const Scratch scratch;
  const std::string run =
      "run ring:5,vcs=1 --allow-deadlock --packet-flits 16 --send 0:1 --send 0:2@900 "
      "--send 1:3@900 --send 2:4@900 --send 3:0@900 --send 4:1@900 --vcd w.vcd --trigger ";
  const json result = weft_json(scratch, run + "deadlock", 1);
  const Cycle found = result["failures"][0]["cycle"];
  CHECK(cycles_in(result) == std::pair{found - 50, found});
  CHECK(Vcd{scratch / "w.vcd"}.text("weft.model.switches.switch1.in2.cause", 10 * found) ==
        "output_held");
  CHECK(cycles_in(weft_json(scratch, run + "packet:2:4", 1)) ==
        std::pair<Cycle, Cycle>{850, found});
}

TEST_CASE("the waveform of a fabric that hangs starts before it does", "[trigger]") {
  const Scratch scratch;
  scratch.copy_rtl(
      {{"fifo.sv", "valid_o = count_q != '0", "valid_o = count_q != '0 && $time < 700"}});
  const json result = weft_json(
      scratch, "run omega:4 --engine rtl --rtl-dir rtl --load 0.5 --vcd w.vcd --trigger deadlock",
      1);
  CHECK(result["waveform"]["first_cycle"].get<double>() == Approx(700 - 50).margin(10));
}

TEST_CASE("a late event in a large fabric gives a small file of the blocks concerned",
          "[trigger]") {
  const Scratch scratch;
  weft_json(scratch,
            "run omega:1024 --send 1:5@1e6 --send 513:4@1e6 --vcd w.vcd --trigger blocking");
  CHECK(file_size(scratch / "w.vcd") < 100'000);
  const Vcd vcd{scratch / "w.vcd"};
  CHECK(vcd.start_time() == 10 * (1'000'001 - 50));
  CHECK(vcd.number("weft.model.stage0.switch1.in1.blocked_by_src", 10'000'010) == "1");
  CHECK(vcd.number("weft.model.sinks.sink4.valid", 10'000'140) == "1");
}

TEST_CASE("scopes filter a waveform and its layout", "[trigger]") {
  const Scratch scratch;
  const std::string run = "run omega:8 --send 2:7 --send 6:4 --vcd ";
  weft_json(scratch, run + "whole.vcd");
  weft_json(scratch,
            run + "w.vcd --vcd-scope 'stage*.switch2.in1' --vcd-scope weft.model.sinks.sink7");
  const Vcd vcd{scratch / "w.vcd"};
  std::set<std::string> scopes;
  for (const auto& [name, variable] : vcd.variables())
    scopes.insert(name.substr(0, name.rfind('.')));
  CHECK(scopes ==
        std::set<std::string>{"weft", "weft.model.sinks.sink7", "weft.model.stage0.switch2.in1",
                              "weft.model.stage1.switch2.in1", "weft.model.stage2.switch2.in1"});
  CHECK(first_difference(vcd, "weft", Vcd{scratch / "whole.vcd"}, "weft") == "none");
  CHECK_THAT(read_file(scratch / "w.gtkw"), mentions("in1.cause") && !mentions("out1"));
}

TEST_CASE("an FST holds what the VCD does", "[trigger]") {
  const Scratch scratch;
  REQUIRE(scratch
              .shell("set -e; for file in '--vcd w.vcd' '--vcd w.fst' '--fst=-plain name'; do "
                     "case $file in --fst*) set -- \"$file\";; *) set -- $file;; esac; "
                     "weft run mesh:2x2 --load 0.4 --warmup 0 --cycles 100 \"$@\"; done; "
                     "fst2vcd w.fst > a.vcd; fst2vcd './-plain name' > b.vcd")
              .exit_status == 0);
  const Vcd vcd{scratch / "w.vcd"};
  CHECK(first_difference(vcd, "weft", Vcd{scratch / "a.vcd"}, "weft") == "none");
  CHECK(first_difference(vcd, "weft", Vcd{scratch / "b.vcd"}, "weft") == "none");
  CHECK(scratch.shell("ls | grep -c partial").out == "0\n");
  CHECK_THAT(
      scratch.shell("program=$(command -v weft); PATH=/none $program run omega:2 --fst f").err,
      mentions("install the package gtkwave"));
}

TEST_CASE("a waveform that would fill the disk is refused with its size", "[trigger]") {
  const std::string run = GENERATE(
      "omega:8 --load 0.3 --vcd w.vcd", "omega:8 --load 0.2 --packet-flits 1 --fst w.fst",
      "mesh:3x3,width=128 --vcd w.vcd", "omega:16 --traffic hotspot --load 0.05 --vcd w.vcd",
      "omega:8 --load 0.3 --vcd-scope stage1 --vcd w.vcd");
  CAPTURE(run);
  const Scratch scratch;
  const std::string message = refusal(scratch, "run --warmup 0 --cycles 5e14 " + run);
  CHECK(scratch.shell("ls").out.empty());
  std::smatch size;
  REQUIRE(std::regex_search(message, size, std::regex{R"(would take about ([\d.]+) PB)"}));
  const json small = weft_json(scratch, "run --warmup 0 --cycles 5e3 " + run);
  const auto bytes = static_cast<double>(file_size(scratch / small["waveform"]["file"]));
  CHECK(std::stod(size[1]) * 1e15 / 1e11 == Approx(bytes).epsilon(0.4));
}

TEST_CASE("a trigger that never fires writes nothing, and bad ones are refused", "[trigger]") {
  const Scratch scratch;
  CHECK_THAT(scratch.shell("weft run omega:4 --vcd w.vcd --trigger wait:999").out,
             mentions("none: no wait was longer than 999 cycles"));
  CHECK(weft_json(scratch, "run omega:4 --vcd w.vcd --vcd-window 50000:")["waveform"].is_null());
  CHECK(scratch.shell("ls").out.empty());
  CHECK(cycles_in(weft_json(scratch, "run omega:4 --load 0 --vcd idle.vcd --vcd-window 70:90")) ==
        std::pair<Cycle, Cycle>{70, 90});
  for (const auto& [options, cause] : std::map<std::string, std::string>{
           {"--trigger blocking", "add --vcd"},
           {"--vcd w --trigger bloking", "did you mean \"blocking\""},
           {"--vcd w --trigger wait", "wait:CYCLES"},
           {"--vcd w --trigger mismatch", "cosim"},
           {"--vcd w --before 4", "add --trigger"},
           {"--vcd w --vcd-window 9:3", "ends before it starts"},
           {"--vcd w --vcd-scope stage7", "no scope is named \"stage7\""},
           {"--vcd w --fst f", "one waveform"}})
    CHECK_THAT(refusal(scratch, "run omega:4 " + options), mentions(cause));
}

TEST_CASE("the gallery is what its script makes and shows what it says", "[gallery]") {
  const Scratch scratch;
  const std::string gallery = WEFT_SOURCE_FOLDER "/waves/gallery";
  const Outcome outcome = scratch.shell(
      "set -e; gallery=" + shell_command({gallery}) +
      "; mkdir made; cp \"$gallery\"/*.toml made; WEFT=$(command -v weft) "
      "\"$gallery\"/../../scripts/gallery made; diff -rq -x '*.png' -x '*.md' made \"$gallery\"");
  INFO(outcome.out << outcome.err);
  CHECK(outcome.exit_status == 0);
  CHECK(Vcd{gallery + "/omega_conflict.vcd"}.text("weft.model.stage0.switch2.in1.cause", 20) ==
        "output_held");
  const Vcd head_of_line{gallery + "/head_of_line.vcd"};
  CHECK(head_of_line.number("weft.model.switches.switch0.in2.front_dst", 80) == "3");
  CHECK(head_of_line.number("weft.model.switches.switch0.out0.valid", 80) == "0");
  CHECK_THAT(read_file(gallery + "/hot_spot.txt"),
             Matches(R"([\s\S]*waiting:\n +[89]\d\.\d%  [^\n]*to sink 0\n[\s\S]*)"));
  CHECK_THAT(read_file(gallery + "/ring_deadlock.txt"), mentions("5 packets wait for each other"));
}

}  // namespace
}  // namespace weft::test
