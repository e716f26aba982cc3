#include "support/program.h"
#include "weft/base/input_file.h"

// Correct designs pass, whatever they choose to do, and the verdict says what that is.
namespace weft::test {
namespace {

/// One input and one output, around this body.
std::string pipe_with(const std::string& body) {
  return "module pipe(input clk, rst, in_valid, in_last, out_ready, input [7:0] in_data,\n"
         "  output logic in_ready, out_valid, out_last, output logic [7:0] out_data);\n" +
         body + "\nendmodule\n";
}

TEST_CASE("the example switch passes with the figures that theory gives", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples();
  const json verdict = weft_json(scratch, "verify axis_switch.sv");
  for (const auto& [check, result] : verdict["checks"].items())
    CHECK(result["outcome"] == "passed");
  CHECK(verdict["failures"].empty());
  CHECK(verdict["idle_latency"] == json{{"min", 1}, {"max", 1}});
  // Head-of-line blocking holds a 4x4 switch to 0.655.
  CHECK(verdict["throughput"]["uniform"] == Approx(0.655).margin(0.025));
  CHECK(verdict["throughput"]["permutation"] == 1);
  CHECK(verdict["shares"] == json{0.25, 0.25, 0.25, 0.25});
  CHECK(verdict["coverage"]["functional"]["holes"].empty());
  CHECK(verdict["coverage"]["lines"]["holes"].empty());

  const json sent =
      weft_json(scratch, "verify axis_switch.sv --send 0:2 --send 3:2 --vcd sent.vcd");
  CHECK(sent["latency"] == json{{"mean", 6}, {"p50", 4}, {"p99", 8}, {"max", 8}});
  CHECK(sent["checks"]["reset"]["outcome"] == "not exercised");
  CHECK_THAT(sent["coverage"]["functional"]["holes"].dump(),
             mentions("input 1 to output 0") && !mentions("input 3 to output 2"));
  CHECK_THAT(read_file(scratch / "sent.vcd"), mentions("locked_q"));
  const json light =
      weft_json(scratch, "verify axis_switch.sv --traffic bitrev --load 0.5 --sink-stall 0.1");
  CHECK(light["accepted_load"] == Approx(0.5).margin(0.03));
  CHECK(weft_json(scratch, "verify axis_switch.sv --load 0.9")["latency"].is_null());
}

TEST_CASE("correct designs of any shape pass on any seed", "[verify]") {
  const std::string design =
      GENERATE("axis_switch.sv -GInputs=5 -GOutputs=3 -GDataWidth=8 -GDepth=1",
               "axis_switch.sv -GInputs=1 -GOutputs=2 -GDataWidth=512 -GDepth=7",
               "beat_crossbar.sv", "ready.toml", "credits.toml");
  const Scratch scratch;
  scratch.copy_examples();
  for (const char* seed : {"1", "2", "3"}) {
    CHECK(weft_json(scratch, "verify " + design + " --cycles 60000 --seed " +
                                 seed)["coverage"]["functional"]["holes"]
              .empty());
  }
}

TEST_CASE("destinations with no output are left alone unless they are said to be dropped",
          "[verify]") {
  const Scratch scratch;
  scratch.copy_examples();
  const std::string verify = "verify axis_switch.sv -GOutputs=3 --cycles 20000";
  const json illegal = weft_json(scratch, verify);
  CHECK(illegal["map"]["routes"] == json{"0→0  1→1  2→2"});
  CHECK(weft_json(scratch, verify + " --unmapped drop")["map"]["routes"] ==
        json{"0→0  1→1  2→2  3→dropped"});
  CHECK_THAT(failure(scratch, verify + " --routes 0,2,1"), mentions("misrouting"));

  scratch.copy_examples({{"axis_switch.sv", "dest: s_axis_tdest[i*DestWidth+:DestWidth]",
                          "dest: s_axis_tdest[i*DestWidth+:DestWidth] % 3"}});
  weft_json(scratch, verify);
  CHECK_THAT(failure(scratch, verify + " --unmapped drop"),
             mentions("to unmapped destination 3) comes out of output 0"));
}

TEST_CASE("fixed priority is reported and fails only on demand", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples({{"beat_crossbar.sv", "ready[o] ? !winner[o] :", "ready[o] ? 1'b0 :"}});
  const json verdict = weft_json(scratch, "verify beat_crossbar.sv");
  CHECK(verdict["checks"]["starvation"]["outcome"] == "reported");
  CHECK(verdict["shares"] == json{1, 0});
  CHECK_THAT(failure(scratch, "verify beat_crossbar.sv --demand starvation"),
             StartsWith("starvation"));
}

TEST_CASE("interleaving is a choice only if the streams can be told apart", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples(
      {{"axis_switch.sv", "m_axis_tready[o] && leaving.last;", "m_axis_tready[o];"}});
  const std::string verify = "verify axis_switch.sv --cycles 20000";
  CHECK(weft_json(scratch, verify)["checks"]["interleaving"]["outcome"] == "reported");
  CHECK_THAT(failure(scratch, verify + " --demand interleaving"), StartsWith("interleaving"));
  scratch.write("no_id.toml", "files = 'axis_switch.sv'\n[outputs]\nid = 'none'");
  CHECK_THAT(failure(scratch, "verify no_id.toml"), StartsWith("interleaving"));
  weft_json(scratch, "verify no_id.toml --allow interleaving --cycles 20000");
}

TEST_CASE("a usual rewrite is found and an unusual one must be declared", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples({{"axis_switch.sv", "= leaving.id;", "= {winner, leaving.id[1:0]};"},
                         {"axis_switch.sv", "= leaving.keep;", "= leaving.keep ^ 4'(o + 1);"}});
  CHECK_THAT(failure(scratch, "verify axis_switch.sv"),
             mentions("sideband") && mentions("with keep"));
  scratch.write("d.toml", "files = 'axis_switch.sv'\n[rewrites]\nkeep = 'keep ^ out + 1'");
  CHECK(weft_json(scratch, "verify d.toml --cycles 20000")["map"]["rewrites"]["id"] ==
        "in << 2 | id & 0x3");
}

TEST_CASE("a switch that stores whole packets is sent none too long for it", "[verify]") {
  const Scratch scratch;
  scratch.write("pipe.sv", pipe_with(R"(
    logic [7:0] slots[11]; int write, read, asleep; logic whole;
    assign in_ready = !whole && write < 11 && asleep == 0;
    assign {out_valid, out_last, out_data} = {whole, read + 1 == write, slots[read]};
    always @(posedge clk) begin
      if (asleep > 0) asleep <= asleep - 1;
      if (in_valid && in_ready) {slots[write], write, whole} <= {in_data, write + 1, in_last};
      if (out_valid && out_ready) read <= read + 1;
      if (rst || (out_valid && out_ready && out_last)) {write, read, whole} <= 0;
      if (rst) asleep <= 3000;
    end)"));
  const json verdict = weft_json(scratch, "verify pipe.sv");
  CHECK_THAT(verdict["notes"].dump(), mentions("up to 11 beats"));
  CHECK(verdict["idle_latency"]["max"] == 1);
  CHECK_THAT(refusal(scratch, "verify pipe.sv --packet-flits 12"), mentions("up to 11 beats"));
}

TEST_CASE("a first pin is driven and checked and a dest may be on that beat only", "[verify]") {
  const Scratch scratch;
  scratch.write("demux.sv", R"(
    module demux #(Remembers = 1, Marks = 1) (input clk, in_valid, in_sop, in_eop, in_dest, input [7:0] in_data,
        input [1:0] out_ready, output in_ready, output [1:0] out_valid, out_sop, out_eop, output [15:0] out_data);
      logic dest_q;
      wire dest = in_sop || !Remembers ? in_dest : dest_q;
      always @(posedge clk) if (in_valid) dest_q <= dest;
      assign {in_ready, out_valid} = {out_ready[dest], 2'(in_valid) << dest};
      assign {out_sop, out_eop, out_data} = {{2{in_sop || !Marks}}, {2{in_eop}}, {2{in_data}}};
    endmodule)");
  const std::string verify = "verify demux.sv --cycles 10000 ";
  weft_json(scratch, verify + "--dest-beats first --against model");
  weft_json(scratch, verify + "-GRemembers=0");
  CHECK_THAT(failure(scratch, verify + "-GRemembers=0 --dest-beats first"),
             mentions("misrouting: beat 1"));
  CHECK_THAT(failure(scratch, verify + "-GMarks=0"), mentions("with first 0x1"));
}

TEST_CASE("reordering fails unless it is allowed", "[verify]") {
  const Scratch scratch;
  scratch.write("pipe.sv", pipe_with(R"(
    logic [7:0] stack[4]; int size;
    assign in_ready = size < 4 && !(out_valid && out_ready);
    assign {out_valid, out_last, out_data} = {size > 0, 1'b1, stack[size-1]};
    always @(posedge clk) begin
      if (in_valid && in_ready) {stack[size], size} <= {in_data, size + 1};
      if (out_valid && out_ready) size <= size - 1;
      if (rst) size <= 0;
    end)"));
  CHECK_THAT(failure(scratch, "verify pipe.sv --max-beats 1"),
             mentions("handshake: output 0 changes data"));
  scratch.write("d.toml",
                "files = 'pipe.sv'\nmax-beats = 1\n[inputs]\nhandshake = "
                "'loose'\n[outputs]\nhandshake = 'loose'");
  const json verdict = weft_json(scratch, "verify d.toml", 1);
  CHECK(verdict["failures"][0]["check"] == "reordering");
  CHECK(verdict["stimulus"]["packets"] == 2);
  CHECK(weft_json(scratch,
                  "verify d.toml --allow reordering --send 0:0 --send 0:0 --packet-flits 1 "
                  "--sink-stall 0.9 "
                  "--stall-cycles 9")["checks"]["reordering"]["outcome"] == "reported");
}

TEST_CASE("what happens before the first reset or by $urandom is no fault", "[verify]") {
  const Scratch scratch;
  scratch.write("pipe.sv", pipe_with(R"(
    logic [1:0] state; logic go;
    always_comb unique case (state) 1: go = 1; 2: go = 0; endcase
    always @(posedge clk) state <= rst || (out_valid && !out_ready) ? 1 : 2'(1 + $urandom % 2);
    assign {out_valid, out_last, out_data, in_ready} = {in_valid && go, in_last, in_data, out_ready && go};)"));
  const json checks = weft_json(scratch, "verify pipe.sv --cycles 20000")["checks"];
  CHECK(checks["assertion"]["outcome"] == "passed");
  CHECK(checks["uninitialised"]["outcome"] == "not exercised");
}

TEST_CASE("a design is compared with Weft's model or another revision", "[verify]") {
  const Scratch scratch;
  scratch.copy_rtl();
  const std::string verify =
      "verify rtl/switch2x2.sv rtl/fifo.sv rtl/arbiter.sv --top weft_switch2x2 --cycles 50000 ";
  CHECK(weft_json(scratch,
                  verify + "--against model --by cycle")["checks"]["equivalence"]["outcome"] ==
        "passed");
  weft_json(scratch, verify + "--against model --depth 3");
  CHECK(failure(scratch, verify + "--against model --depth 3 --by cycle") ==
        "equivalence: ready of input 0 is 1 in the design and 0 in the reference");

  scratch.copy_rtl({{"arbiter.sv", "priority_q <= 1'b0", "priority_q <= 1'b1"}}, "retimed");
  weft_json(scratch, verify + "--against retimed/arbiter.sv");
  CHECK_THAT(failure(scratch, verify + "--against retimed/arbiter.sv --by cycle"),
             mentions("equivalence: data of output"));
  scratch.copy_rtl({{"switch2x2.sv", "route << 1", "route"}}, "unshifted");
  CHECK_THAT(failure(scratch, verify + "--against unshifted/switch2x2.sv"),
             mentions("the reference differs") && mentions("with dest"));
}

TEST_CASE("a SystemC model runs in lockstep with its RTL", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples();
  CHECK_THAT(scratch.shell("weft_lockstep_example beat_crossbar.sv").out, mentions("agree in all"));
  scratch.copy_examples({{"beat_crossbar.sv", "first_q[o] <= 1'b0", "first_q[o] <= 1'b1"}});
  const Outcome outcome = scratch.shell("weft_lockstep_example beat_crossbar.sv");
  CHECK(outcome.exit_status == 1);
  CHECK_THAT(outcome.out, mentions("in the design and"));
}

}  // namespace
}  // namespace weft::test
