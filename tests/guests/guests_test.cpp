#include "support/program.h"
#include "support/random_fabric.h"
#include "support/runs.h"
#include "support/vcd_reader.h"

namespace weft::test {
namespace {

constexpr const char* own_switch_toml =
    "files = ['rtl/switch2x2.sv', 'rtl/fifo.sv', 'rtl/arbiter.sv']\ntop = 'weft_switch2x2'\n";

TEST_CASE("the adapter adds no cycle so Weft's own switch as a guest changes nothing", "[guests]") {
  const auto [seed, fabric, places] = GENERATE(table<int, std::string, std::string>({
      {1, "omega:16", ""},
      {2, "butterfly:8", " --at stage:1 --at 0"},
      {3, "benes:8", " --at stage:2:1"},
      {4, "baseline:8,link-stages=1,endpoint-stages=1", " --at all"},
  }));
  const Scratch scratch;
  scratch.copy_rtl();
  scratch.write("own.toml", own_switch_toml);
  const std::string run = "run " + fabric + random_traffic(seed, fabric);
  const json expected = weft_json(scratch, run);
  const std::string with_guests = run + " --design own.toml" + places;
  for (const char* engine : {"", " --engine systemc"}) {
    const json result = weft_json(scratch, with_guests + engine);
    CHECK(result["digest"] == expected["digest"]);
    CHECK(result["latency"] == expected["latency"]);
  }
}

TEST_CASE("an idle fabric of guests has the latency of their sum", "[guests]") {
  const auto [run, cycles] = GENERATE(table<std::string, int>({
      {"omega:16 --design beat_crossbar.sv --send 3:12", 0},
      {"omega:16 --design beat_crossbar.sv --at stage:3 --send 3:12", 3},
      {"fly:16,radix=4 --design axis_switch.sv --send 3:12", 2 + 3},
      {"mesh:4x4 --design ready.toml --send 3:12", 7 + 3},
      {"mesh:4x4 --design credits.toml --send 12:3", 7 + 3},
      {"mesh:4x4 --design credits.toml --send 5:5", 0 + 3},
  }));
  const Scratch scratch;
  scratch.copy_examples();
  CHECK(weft_json(scratch, "run " + run)["latency"]["max"] == cycles);
}

TEST_CASE("guests of every kind deliver all under heavy load on both engines", "[guests]") {
  const std::string fabric =
      GENERATE("omega:32 --design beat_crossbar.sv", "mesh:3x4 --design ready.toml",
               "mesh:4x3 --design credits.toml", "mesh:3x3 --design credits.toml --at 4 --at 5",
               "fat-tree:8 --design axis_switch.sv");
  const Scratch scratch;
  scratch.copy_examples();
  const std::string run =
      "run " + fabric +
      " --load 1 --packet-flits 1,3,9 --sink-stall 0.3 --stall-cycles 150 --cycles 2000";
  const json result = weft_json(scratch, run);
  CHECK(result["packets_delivered"] == result["packets_injected"]);
  CHECK(result["packets_delivered"] > 300);
  CHECK(weft_json(scratch, run + " --engine systemc")["digest"] == result["digest"]);
}

TEST_CASE("a design that interleaves gets packets of one flit and a waveform shows them",
          "[guests]") {
  const Scratch scratch;
  scratch.copy_examples();
  CHECK_THAT(
      scratch.shell("weft run omega:8 --design beat_crossbar.sv --send 2:7@1 --vcd w.vcd").out,
      mentions("so every packet is 1 flit") && mentions("1 packet of 1 flit"));
  const Vcd vcd{scratch / "w.vcd"};
  CHECK(vcd.number("weft.rtl.stage0.switch2.out1.dst", 0) == "z");
  CHECK(vcd.number("weft.rtl.stage0.switch2.out1.dst", 10) == "7");
}

TEST_CASE("each instance is probed with its own constants", "[guests]") {
  const Scratch scratch;
  scratch.copy_examples();
  scratch.shell(
      "sed -i 's/in\\(.\\)_sel\\b/(in\\1_sel ^ flip)/g; s/logic  *(\\(in._sel\\) ^ flip)/logic "
      "\\1/; "
      "s/  *reset,/ reset, flip,/' beat_crossbar.sv");
  scratch.write("d.toml", "files = 'beat_crossbar.sv'\n[constants]\nflip = 'stage + position'");
  CHECK(weft_json(scratch, "run omega:8 --design d.toml")["status"] == "ok");
  scratch.write("d.toml", "files = 'beat_crossbar.sv'\n[constants]\nflip = [0, 1, 1]");
  CHECK_THAT(refusal(scratch, "run omega:8 --design d.toml"),
             mentions("d.toml:3: the list has no value for switch 3"));
}

TEST_CASE("a faulty guest fails the run", "[guests]") {
  const auto [bug, run, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"loser_is_taken", "omega:8 --design beat_crossbar.sv", "loss: stage0.switch"},
      {"loser_is_taken", "omega:8 --design beat_crossbar.sv --at 9 --warmup 0 --cycles 50",
       "it went into stage2.switch1"},
      {"unlocks_in_stall", "crossbar:4 --design axis_switch.sv --sink-stall 0.5",
       "handshake: output"},
      {"winner_is_kept", "omega:8 --design beat_crossbar.sv --at 5", "duplication: output"},
      {"data_crosses", "omega:8 --design beat_crossbar.sv --at 11", "misrouting: output"},
  }));
  const Scratch scratch;
  scratch.copy_examples();
  scratch.shell("patch -p0 < bugs/" + bug + ".patch");
  CHECK_THAT(failure(scratch, "run " + run + " --load 0.4"), mentions(cause));
}

TEST_CASE("corruption and strays name the instance", "[guests]") {
  const Scratch scratch;
  scratch.copy_examples(
      {{"axis_switch.sv", "= leaving.data;", "= leaving.data ^ 32'(&request) << 31;"}});
  CHECK_THAT(failure(scratch, "run fly:16,radix=4 --design axis_switch.sv --at 6 --load 0.6"),
             mentions("of stage1.switch2 gives a flit whose data has changed"));
  scratch.shell(R"(sed -i 's/x_i = "x"/x_i = "x + 1"/' ready.toml)");
  CHECK_THAT(failure(scratch, "run mesh:2x2 --design ready.toml --send 0:2"),
             mentions("misrouting: output 2 of switches.switch0"));
}

TEST_CASE("what the adapter would hide is checked at each instance", "[guests]") {
  const auto [edit, run, cause] = GENERATE(table<RtlEdit, std::string, std::string>({
      {{"typed_router.sv", "= head[winner<0?0 : winner];",
        "= head[winner<0?0 : winner] & ~(39'b1 << 32);"},
       "mesh:2x2 --design ready.toml",
       "whose dest has changed"},
      {{"typed_router.sv", "credits_q[turn%Vcs] > 0", "credits_q[turn%Vcs] >= 0"},
       "mesh:2x2 --design credits.toml --load 1 --sink-stall 0.5",
       "with no credit"},
      {{"typed_router.sv", "popped_q <= pop;", "popped_q <= pop || push;"},
       "mesh:2x2 --design credits.toml",
       "owed none"},
      {{"axis_switch.sv", "= leaving.data;", "= leaving.data & ~32'h1000;"},
       "crossbar:4 --design axis_switch.sv",
       "never went in"},
  }));
  const Scratch scratch;
  scratch.copy_examples({edit});
  CHECK_THAT(failure(scratch, "run " + run), mentions(cause));
}

TEST_CASE("a combinational loop between instances is named", "[guests]") {
  const Scratch scratch;
  scratch.copy_examples({{"beat_crossbar.sv", "= request != '0;", "= request != '0 && ready[o];"}});
  scratch.write("d.toml", "files = 'beat_crossbar.sv'\n[outputs]\nhandshake = 'loose'");
  CHECK_THAT(failure(scratch, "run omega:4 --design d.toml"), mentions("combinational_loop") &&
                                                                  mentions("stage0.switch0 out") &&
                                                                  mentions("stage1.switch"));
  weft_json(scratch, "run omega:4 --design d.toml --at stage:0");
}

TEST_CASE("a loop that only rare data closes never hangs", "[guests]") {
  const Scratch scratch;
  scratch.copy_examples({{"beat_crossbar.sv", "= request != '0;",
                          "= request != '0 && !(ready[o] && in0_data[31:20] == 12'h123);"},
                         {"beat_crossbar.sv", "in0_ready = ready",
                          "in0_ready = (in0_valid || out0_data[31:20] != 12'h123) && ready"}});
  CHECK_THAT(
      failure(scratch, "run omega:4 --design beat_crossbar.sv -GWidth=32 --load 0.3 --cycles 1e6"),
      mentions("combinational_loop: the pins of stage"));
}

TEST_CASE("a design that does not fit the fabric is refused", "[guests]") {
  const auto [run, message] = GENERATE(table<std::string, std::string>({
      {"omega:8 --top x", "add --design"},
      {"omega:8 --design beat_crossbar.sv --engine fast", "use --engine rtl or systemc"},
      {"omega:8 --design beat_crossbar.sv --at stage:3",
       "--at: stage 3 is out of range; use 0 to 2"},
      {"omega:8 --design beat_crossbar.sv --at middle", "is not a place"},
      {"omega:8 --design beat_crossbar.sv --width 32", "has 8 bits of data"},
      {"crossbar:4 --design axis_switch.sv -GDataWidth=8 -GDepth=99", "widen it"},
      {"bus:8 --design beat_crossbar.sv", "a bus has no switch"},
      {"mesh:3x3 --design beat_crossbar.sv", "is 2x2, and has no port for port"},
      {"ring:8 --design axis_switch.sv", "can deadlock with 1 VC"},
      {"mesh:9x2 --design ready.toml", "is endpoint 8's too"},
      {"mesh:2x2x2 --design ready.toml", "has no port"},
      {"omega:8 --design ready.toml", "routes by address"},
  }));
  const Scratch scratch;
  scratch.copy_examples();
  CHECK_THAT(refusal(scratch, "run " + run), mentions(message));
}

}  // namespace
}  // namespace weft::test
