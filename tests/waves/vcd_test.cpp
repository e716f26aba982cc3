#include <regex>

#include "support/catch.h"
#include "support/scratch.h"
#include "support/vcd_reader.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"

namespace weft::test {
namespace {

constexpr const char* conflict =
    " omega:8 --send 0b010:0b111 --send 0b110:0b100 --vcd blocking.vcd";

/// A signal's value in each of the first 10 cycles.
std::string timeline(const Vcd& vcd, const std::string& name) {
  std::string values;
  for (std::uint64_t cycle = 0; cycle < 10; ++cycle) values += vcd.number(name, 10 * cycle);
  return values;
}

TEST_CASE("the waveform shows the omega conflict after GTKWave's converters", "[vcd]") {
  const Scratch scratch;
  REQUIRE(scratch.shell(std::string{"weft cosim"} + conflict).exit_status == 0);
  const Outcome converted = scratch.shell("vcd2fst blocking.vcd x.fst && fst2vcd x.fst > back.vcd");
  REQUIRE(converted.exit_status == 0);
  const Vcd vcd{scratch / "back.vcd"};
  CHECK(first_difference(Vcd{scratch / "blocking.vcd"}, "weft", vcd, "weft") == "none");

  for (const std::string view : {"weft.model.", "weft.rtl."}) {
    const std::string at = view + "stage0.switch2.";
    CHECK(timeline(vcd, at + "in0.blocked") == "0000000000");
    CHECK(timeline(vcd, at + "in1.blocked") == "0111100000");
    CHECK(timeline(vcd, at + "in1.blocked_by") == "z0000zzzzz");
    CHECK(timeline(vcd, at + "in1.blocked_by_src") == "z2222zzzzz");
    CHECK(timeline(vcd, at + "in1.blocked_by_dst") == "z7777zzzzz");
    CHECK(timeline(vcd, at + "in1.front_src") == "z66666666z");
    CHECK(timeline(vcd, at + "in1.ready") == "1111001111");
    CHECK(timeline(vcd, at + "out1.packet") == "z00001111z");
    CHECK(timeline(vcd, at + "out1.dst") == "z77774444z");
    CHECK(timeline(vcd, at + "out1.last") == "z00010001z");
    CHECK(timeline(vcd, view + "sinks.sink7.valid") == "0001111000");
    CHECK(vcd.text(at + "in1.cause", 10) == "lost_arbitration");
    CHECK(vcd.text(at + "in1.cause", 20) == "output_held");
    CHECK(vcd.bits(view + "sinks.sink7.data", 30) == vcd.bits(view + "sources.source2.data", 0));
  }
}

TEST_CASE("every engine writes the same waveform", "[vcd]") {
  const std::string fabric =
      GENERATE("butterfly:4,width=72,depth=2,link-stages=1", "ring:7,link-stages=2,vcs=3",
               "crossbar:3", "tdm-bus:3,depth=2");
  CAPTURE(fabric);
  const Scratch scratch;
  const Outcome outcome =
      scratch.shell("set -e; for engine in fast systemc rtl; do weft run " + fabric +
                    " --load 0.5 --packet-flits 1,3 --sink-stall 0.3 --warmup 0 --cycles 60"
                    " --engine $engine --vcd $engine.vcd; done; vcd2fst rtl.vcd rtl.fst");
  REQUIRE(outcome.exit_status == 0);
  const Vcd rtl{scratch / "rtl.vcd"};
  CHECK(first_difference(rtl, "weft.rtl", Vcd{scratch / "fast.vcd"}, "weft.model") == "none");
  CHECK(first_difference(rtl, "weft.rtl", Vcd{scratch / "systemc.vcd"}, "weft.model") == "none");
}

TEST_CASE("the layout opens on the first blocking and names real signals", "[vcd]") {
  const auto [sends, marker, signal] = GENERATE(table<std::string, std::string, std::string>(
      {{"ring:8 --send 5:0@3 --send 6:1@3", "50", "switches.switch6.in2.vc0.cause"},
       {"omega:8 --send 0:0 --send 2:7@50 --send 6:4@50", "510", "stage0.switch2.in1.blocked"},
       {"omega:8 --send 1:2@5 --send 1:3@5", "50", "sources.source1.ready"},
       {"omega:8 --send 1:2@9", "90", "stage2.switch1.out0.route"}}));
  const Scratch scratch;
  REQUIRE(scratch.shell("weft run --vcd w.vcd " + sends).exit_status == 0);
  const std::string layout = read_file(scratch / "w.gtkw");
  CHECK(std::regex_search(layout, std::regex{"\n\\*\\S+ " + marker + "\n"}));
  CHECK_THAT(layout, mentions(signal));

  const Vcd vcd{scratch / "w.vcd"};
  const std::regex trace{R"(\} ([\w.]+)(\[(\d+):0\])?\n)"};
  for (std::sregex_iterator at{layout.begin(), layout.end(), trace}, end; at != end; ++at) {
    CHECK(vcd.variables().at((*at)[1]).width == ((*at)[3].matched ? std::stoul((*at)[3]) + 1 : 1));
  }
}

TEST_CASE("a layout that the user saved is kept", "[vcd]") {
  const Scratch scratch;
  write_file(scratch / "blocking.gtkw", "[*]\n[*] GTKWave Analyzer\n");
  CHECK_THAT(scratch.shell(std::string{"weft run"} + conflict).out, mentions("was kept"));
  CHECK(read_file(scratch / "blocking.gtkw") == "[*]\n[*] GTKWave Analyzer\n");
}

TEST_CASE("an interrupted waveform leaves nothing behind", "[vcd]") {
  const Scratch scratch;
  const Outcome outcome = scratch.shell(
      "weft run omega:8 --cycles 1e6 --vcd big.vcd & "
      "timeout 20 sh -c 'until [ -s big.vcd.*.partial ]; do sleep 0.01; done'; kill $!; wait $!");
  CHECK(outcome.exit_status == 128 + 15);
  CHECK(scratch.shell("ls").out.empty());
}

TEST_CASE("a waveform that does not fit leaves nothing behind", "[vcd]") {
  const Scratch scratch;
  const Outcome outcome =
      scratch.shell("trap '' XFSZ; ulimit -f 200; weft run omega:8 --vcd big.vcd");
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, mentions("cannot write \"big.vcd\""));
  CHECK(scratch.shell("ls").out.empty());
}

}  // namespace
}  // namespace weft::test
