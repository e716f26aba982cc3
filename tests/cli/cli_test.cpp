#include <algorithm>

#include "support/catch.h"
#include "support/program.h"
#include "support/scratch.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

json json_of(const std::string& arguments) { return weft_json(Scratch{}, arguments); }

TEST_CASE("the omega conflict is reported in words and in JSON", "[cli]") {
  const std::string arguments = "cosim omega:8 --send 0b010:0b111 --send 0b110:0b100";
  CHECK_THAT(Scratch{}.shell("weft " + arguments).out,
             mentions("agree on every port") &&
                 EndsWith("\ncycle 1: packet 6→4 waits 4 cycles at stage 0 switch 2: "
                          "output 1 is held by packet 2→7\n"));
  const json result = json_of(arguments);
  CHECK(result["status"] == "ok");
  CHECK(result["packets_delivered"] == 2);
  CHECK(result["hops_mean"] == 3);
  CHECK(result["latency"] == json{{"mean", 8}, {"p50", 6}, {"p99", 10}, {"max", 10}});
  CHECK(result["blocking"] == json::parse(R"([{
    "cycle": 1, "cycles": 4, "where": {"switch": 2, "out_port": 1}, "cause": "output_held",
    "packet": {"src": 6, "dst": 4}, "by": {"src": 2, "dst": 7}, "packet_id": 1, "by_id": 0,
    "root": {"switch": 2, "out_port": 1}, "holder": {"src": 2, "dst": 7}, "inferred": false}])"));
}

TEST_CASE("the example graph runs in lockstep", "[cli]") {
  CHECK(json_of("cosim " +
                shell_command({WEFT_SOURCE_FOLDER "/examples/two_rings.toml"}))["status"] == "ok");
}

TEST_CASE("info compares fabrics and answers for one that cannot be built", "[cli]") {
  const json fabrics =
      json_of("info mesh:8x8 complete:100 ring:8,vcs=1 --traffic tornado")["fabrics"];
  CHECK(fabrics[0]["links"] == 112);
  CHECK(fabrics[0]["bisection"] == json{{"lower", 8}, {"upper", 8}});
  CHECK(fabrics[0]["throughput_limit"].get<double>() == Approx(1.0 / 3));
  CHECK(fabrics[0]["deadlock_free"] == true);
  CHECK(fabrics[1]["degree"] == 99);
  CHECK(fabrics[1]["throughput_limit"].is_null());
  CHECK(fabrics[2]["deadlock_free"] == false);
  CHECK(fabrics[2]["dependency_cycle"].size() == 8);

  CHECK(json_of("info de-bruijn:32768")["switches"] == 32768);

  const Scratch scratch;
  const Outcome outcome =
      scratch.shell("weft info omega:8 --svg o.svg --dot o.dot && cat o.svg o.dot");
  CHECK_THAT(outcome.out, mentions("diameter") && mentions("</svg>") && mentions("->"));
}

TEST_CASE("a deadlock stops every engine with the same ring and exit status 1", "[cli]") {
  const std::string command =
      "weft run ring:5,vcs=1,depth=2 --allow-deadlock --packet-flits 8 --send 0:2 --send 1:3 "
      "--send 2:4 --send 3:0 --send 4:1 --vcd d.vcd";
  const Scratch scratch;
  for (const char* engine : {"fast", "systemc", "rtl", "cosim"}) {
    const Outcome outcome = scratch.shell(command + " --json --engine " + engine);
    const json result = json::parse(outcome.out);
    CHECK(outcome.exit_status == 1);
    CHECK(result["status"] == "deadlock");
    CHECK(result["cycles"] == 17);
    CHECK(result["deadlock"].size() == 5);
  }
  CHECK_THAT(scratch.shell(command).out,
             mentions("packet 0→2 waits at switch 1: output 1 is held by packet 1→3"));
}

TEST_CASE("route shows each hop and the shrinking header", "[cli]") {
  CHECK_THAT(Scratch{}.shell("weft route omega:8 0b010 7").out,
             EndsWith("    0       2   0    1  cross    111 → 11\n"
                      "    1       1   1    1  pass     11 → 1\n"
                      "    2       3   0    1  cross    1 → empty\n"));
  const json hops = json_of("route butterfly:8 5 2")["hops"];
  REQUIRE(hops.size() == 4);
  CHECK(hops[2]["switch"] == 2 * 8 + 3);
  CHECK(hops[1]["out_port"] == 1);
}

TEST_CASE("bad input gets one line with the cause and the mend", "[cli]") {
  const auto [command, message] = GENERATE(table<std::string, std::string>({
      {"weft", "give a command"},
      {"weft cosin omega:8", "did you mean \"cosim\"?"},
      {"weft run", "FABRIC is required"},
      {"weft run omega", "a fabric is FAMILY:SIZE"},
      {"weft run omega:12", "omega:12: the size must be a power of two; use omega:8 or omega:16"},
      {"weft run omega:1", "use 2 to 1048576"},
      {"weft run omega:4294967296", "use 2 to 1048576"},
      {"weft run ccc:20", "use ccc:8 or ccc:24"},
      {"weft run fly:20,radix=3", "use fly:9,radix=3 or fly:27,radix=3"},
      {"weft run clos:18,n=4", "use 16 or 20"},
      {"weft run mesh-of-trees:3x4", "use mesh-of-trees:4x4"},
      {"weft run ring:4x4", "has no sides"},
      {"weft run mesh:4x0", "side 0 is out of range"},
      {"weft run crossbar:65", "would need 65 ports"},
      {"weft run mesh:4x4,radix=4", "mesh has no radix"},
      {"weft run mesh:4x4 --depth 65", "use 1 to 64"},
      {"weft run omega:8 --vcs 2", "only routers have virtual channels"},
      {"weft run mesh:3x3 --traffic bitrev", "a power of 2"},
      {"weft run torus:5x5 --vcs 1", "can deadlock with 1 VC, around switches"},
      {"weft run mesh:4x4 --fail-link 0:5", "no link between switches 0 and 5"},
      {"weft run linear:4 --fail-link 1:2", "source 2 is cut off from sink 0"},
      {"weft run omega:8 --fail-link 0:4", "is cut off"},
      {"weft info ring:4 ring:5 --svg x.svg", "one fabric"},
      {"weft run omgea:8", "did you mean \"omega\"?"},
      {"weft run omega:8,dept=2", R"(unknown key "dept"; did you mean "depth"?)"},
      {"weft run omega:8,depth", "write KEY=VALUE"},
      {"weft run omega:8,load=1", "use --load"},
      {"weft run omega:8 --lod 1", R"(unknown option "--lod"; did you mean "--load"?)"},
      {"weft run omega:8 extra", "\"extra\" is out of place"},
      {"weft cosim omega:8 --load 2", "--load: load 2 is out of range; use 0 to 1"},
      {"weft run omega:8 --load nan", "is not a number"},
      {"weft run omega:8 --load", "--load"},
      {"weft run omega:8 --depth 0", "use 1 to 1024"},
      {"weft run omega:8 --depth 4294967297", "too large"},
      {"weft run omega:8 --width 513", "use 8 to 512"},
      {"weft run omega:8 --cycles=-5", "not a whole number"},
      {"weft run omega:8 --packet-flits 0", "use 1 to 65536"},
      {"weft run omega:8 --sink-stall 1", "use 0 to 0.999"},
      {"weft run omega:8 --traffic transpose", "a power of 4"},
      {"weft run omega:8 --hotspot 3", "add --traffic hotspot"},
      {"weft run omega:8 --engine vcs", "use one of fast, systemc, rtl"},
      {"weft cosim omega:8 --send 0:8", "--send: endpoint 8 is out of range; use 0 to 7"},
      {"weft run omega:8 --send '1\n2'", "write SRC:DST"},
      {"weft route omega:8 0 0b1000", "DST: endpoint 8 is out of range"},
      {"weft run none.toml", "cannot read \"none.toml\""},
      {"weft cosim omega:16,depth=77 --vcd no/such.vcd", "cannot write \"no/such.vcd\""},
      {"mkdir -p x.gtkw; weft run omega:8 --cycles 1e12 --vcd x.vcd", "cannot write \"x.gtkw\""},
      {"weft run omega:8 --vcd .", "cannot write"},
      {"weft cosim omega:8 --rtl-dir .", "there is no RTL"},
      {"PATH=${PATH%%:*} weft cosim omega:8", "install the package verilator"},
  }));
  CAPTURE(command);
  const Scratch scratch;
  const Outcome outcome = scratch.shell(command);
  CHECK(outcome.exit_status == 2);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, StartsWith("weft: ") && mentions(message));
  CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
  CHECK(json::parse(scratch.shell(command + " --json").out)["status"] == "error");
}

}  // namespace
}  // namespace weft::test
