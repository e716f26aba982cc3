#include "support/catch.h"
#include "support/runs.h"
#include "support/scratch.h"

namespace weft::test {
namespace {

TEST_CASE("options override a file and the file overrides its spec", "[settings]") {
  const Scratch scratch;
  write_file(scratch / "design.toml", R"(
fabric = "fly:16,depth=2,width=64,link-stages=1"
depth = 3
width = 128
load = 0.125
packet-flits = [1, "8:0.5"]
send = ["0b10:7", "3:4@9"]
vcd = "out/run.vcd"
explain = true
)");
  const Settings settings = read_settings(scratch / "design.toml", {{"width", {"8"}, "--width"}});
  CHECK(name_of(settings.fabric) == "fly:16");
  CHECK(settings.fabric.link_stages == 1);
  CHECK(settings.fabric.depth_flits == 3);
  CHECK(settings.fabric.data_bits == 8);
  CHECK(settings.workload.load == 0.125);
  CHECK(settings.workload.packet_lengths.at(1).weight == 0.5);
  CHECK(settings.workload.sends.at(0).source == 2);
  CHECK(settings.workload.sends.at(1).cycle == 9);
  CHECK(settings.vcd == scratch / "out/run.vcd");
  CHECK(settings.explain);
  CHECK_FALSE(read_settings(scratch / "design.toml", {{"load", {"1"}, ""}}).workload.is_directed());
}

TEST_CASE("a file as Windows and people save it gives the same settings", "[settings]") {
  const Scratch scratch;
  write_file(scratch / "DESIGN.TOML",
             "\xEF\xBB\xBF# A title\r\n\r\nFabric = 'Omega:8, Arbiter = Round_Robin'\r\n"
             "  PACKET_FLITS = \"2\"  \r\nTraffic='BitRev'");
  const Settings settings = read_settings(scratch / "DESIGN.TOML");
  CHECK(name_of(settings.fabric) == "omega:8");
  CHECK(settings.workload.packet_lengths.at(0).flits == 2);
  CHECK(settings.workload.pattern == Pattern::BitReverse);
}

TEST_CASE("a graph in a file has its own links and latencies and endpoints", "[settings]") {
  const Scratch scratch;
  write_file(scratch / "g.toml", R"(
links = [[0, 1, 5], "1-2"]
one-way-links = [[2, 0]]
endpoints = [0, 2, 2]
)");
  const auto latency = [&](const std::string& send) {
    return simulate((scratch / "g.toml").string() + " --packet-flits 1 --send " + send)
        .latency->max;
  };
  CHECK(latency("0:1") == 3 + 5);
  CHECK(latency("1:0") == 2);
  CHECK(latency("1:2") == 1);
}

TEST_CASE("a mistake in a graph is given with its line", "[settings]") {
  const auto [rest, message] = GENERATE(table<std::string, std::string>(
      {{"[1, 1]]", "g.toml:3: switch 1 is linked to itself"},
       {"[1, 0]]", "g.toml:3: switches 1 and 0 are already linked"},
       {"[2, 3]]", "g.toml:3: switch 2 has no path to switch 0"},
       {"[1, 5]]", "g.toml:1: switch 2 has no path"},
       {"[1]]", "g.toml:3: \"1\" is not a link"},
       {"[1, -2]]", "g.toml:3: \"-2\" is not a whole number"},
       {"[1, 2, 65]]", "g.toml:3: latency 65 is out of range"},
       {"[1, 4000000000]]", "g.toml:3: switch 4000000000 is out of range"},
       {"]\none-way-links = [[1, 2]]", "g.toml:1: source 2 is cut off from sink 0"},
       {"]\nendpoints = [0, 7]", "g.toml:4: endpoint 1 is on switch 7"},
       {"]\nfabric = 'ring:4'", "a fabric and a graph"}}));
  const Scratch scratch;
  write_file(scratch / "g.toml", "links = [\n[0, 1],\n" + rest);
  CHECK_THROWS_WITH(simulate(scratch / "g.toml"), mentions(message));
}

TEST_CASE("a mistake in a file is given with its line", "[settings]") {
  const auto [line, message] = GENERATE(table<std::string, std::string>(
      {{"dept = 2", R"(f.toml:3: unknown key "dept"; did you mean "depth"?)"},
       {"rtl-dir = 'mine'", "f.toml:3: rtl-dir has no effect; add --engine rtl"},
       {"vcd = 'f.toml'", "would overwrite"},
       {"load = 2", "f.toml:3: load 2 is out of range"},
       {"load = 0,25", "f.toml:3: "},
       {"depth = [1, 2]", "f.toml:3: depth takes one value"},
       {"depth = 2.5", "f.toml:3: \"2.5\" is not a whole number"},
       {"send = ['0:8']", "f.toml:3: endpoint 8 is out of range"},
       {"Seed = 1\nseed = 2", "f.toml:4: seed is set twice"},
       {"[traffic]\nload = 1", "f.toml:3: there are no tables"}}));
  const Scratch scratch;
  write_file(scratch / "f.toml", "fabric = 'omega:8'\n\n" + line);
  CHECK_THROWS_WITH(read_settings(scratch / "f.toml"), mentions(message));
}

}  // namespace
}  // namespace weft::test
