#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/scratch.h"
#include "support/vcd_reader.h"
#include "weft/base/input_file.h"

// Faults planted in a copy of the RTL.
namespace weft::test {
namespace {

using nlohmann::json;

constexpr const char* conflict = " omega:8 --send 0b010:0b111 --send 0b110:0b100 --rtl-dir rtl";
constexpr const char* busy = " omega:8 --load 0.6 --cycles 500 --rtl-dir rtl";

json failed_run(const Scratch& scratch, const std::string& arguments) {
  const Outcome outcome = scratch.shell("weft " + arguments + " --json");
  INFO(outcome.err);
  REQUIRE(outcome.exit_status == 1);
  return json::parse(outcome.out);
}

std::string check_failed_on_rtl(const Scratch& scratch) {
  return failed_run(scratch, std::string{"run --engine rtl"} + busy)["failures"][0]["check"];
}

TEST_CASE("lockstep catches the wrong priority after reset", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"arbiter.sv", "priority_q <= 1'b0", "priority_q <= 1'b1"}});
  const json result = failed_run(scratch, std::string{"cosim --vcd 'a b.vcd'"} + conflict);
  CHECK(result["status"] == "mismatch");
  CHECK(result["mismatch"] == json{{"cycle", 1},
                                   {"instance", "stage0.switch2"},
                                   {"signal", "user_o[1]"},
                                   {"model", "64'h0000000000000000"},
                                   {"rtl", "64'h0000000000000001"}});
  CHECK(json::parse(scratch.shell(result["reproduce"]).out) == result);

  const Vcd vcd{scratch / "a b.vcd"};
  CHECK(vcd.number("weft.model.stage0.switch2.out1.src", 10) == "2");
  CHECK(vcd.number("weft.rtl.stage0.switch2.out1.src", 10) == "6");
  CHECK_THAT(read_file(scratch / "a b.gtkw"), mentions("weft.rtl.stage0.switch2.out1.user"));

  CHECK_THAT(scratch.shell(std::string{"weft cosim"} + conflict).out,
             mentions("mismatch in cycle 1") &&
                 mentions("stage0.switch2 user_o[1] is 64'h0000000000000000 in the model") &&
                 mentions(std::string{"weft cosim"} + conflict));
}

TEST_CASE("lockstep catches a priority that never moves", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"arbiter.sv", "RoundRobin && grant_o[0]", "1'b0"}});
  CHECK(failed_run(scratch, std::string{"cosim"} + busy)["status"] == "mismatch");
  // Such a switch still delivers everything, so only the comparison can see it.
  CHECK(scratch.shell(std::string{"weft run --engine rtl"} + busy).exit_status == 0);
}

TEST_CASE("a waveform can be taken around a mismatch", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"arbiter.sv", "priority_q <= 1'b0", "priority_q <= 1'b1"}});
  const json result = failed_run(scratch,
                                 "cosim omega:8 --rtl-dir rtl --send 0:0 --send 2:7@500 "
                                 "--send 6:4@500 --vcd w.vcd --trigger mismatch --before 20");
  CHECK(result["mismatch"]["cycle"] == 501);
  const Vcd vcd{scratch / "w.vcd"};
  CHECK(vcd.start_time() == 4810);
  CHECK(vcd.number("weft.model.stage0.switch2.out1.src", 5010) == "2");
  CHECK(vcd.number("weft.rtl.stage0.switch2.out1.src", 5010) == "6");
}

TEST_CASE("lockstep catches a lock that is released early", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"switch2x2.sv", "ready_i[o] && last_o[o]", "ready_i[o]"}});
  const json mismatch = failed_run(scratch, std::string{"cosim"} + conflict)["mismatch"];
  CHECK(mismatch["cycle"] == 2);
  CHECK(mismatch["instance"] == "stage0.switch2");
  CHECK(check_failed_on_rtl(scratch) == "interleaving");
}

TEST_CASE("lockstep catches a full FIFO that accepts", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"fifo.sv", "ready_o = count_q != CountWidth'(Depth)", "ready_o = 1'b1"}});
  CHECK(failed_run(scratch, std::string{"cosim"} + conflict)["mismatch"] ==
        json{{"cycle", 4},
             {"instance", "stage0.switch2"},
             {"signal", "ready_o[1]"},
             {"model", "0"},
             {"rtl", "1"}});
  CHECK(check_failed_on_rtl(scratch) == "assertion");
}

TEST_CASE("lockstep sees an output that follows an input within the cycle", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"fifo.sv", "ready_o = count_q != CountWidth'(Depth)",
                     "ready_o = count_q != CountWidth'(Depth) || ready_i"}});
  const json mismatch = failed_run(scratch, std::string{"cosim"} + conflict)["mismatch"];
  CHECK(mismatch["cycle"] == 5);
  CHECK(mismatch["signal"] == "ready_o[1]");
  CHECK(scratch.shell(std::string{"weft run --engine rtl"} + busy).exit_status == 0);
}

TEST_CASE("lockstep names each pin of a flit that a link damages", "[lockstep]") {
  const auto [damage, signal, check] = GENERATE(table<std::string, std::string, std::string>(
      {{"{route_i, last_i, user_i, data_i | 32'h80000000}", "data_o", "corruption"},
       {"{route_i | 3'b100, last_i, user_i, data_i}", "route_o", "misdelivery"},
       {"{route_i, 1'b1, user_i, data_i}", "last_o", "loss"}}));
  const Scratch scratch;
  scratch.copy_rtl({{"link.sv", "{route_i, last_i, user_i, data_i}", damage}});
  const std::string arguments = " omega:8,link-stages=1 --send 2:0 --packet-flits 9 --rtl-dir rtl";
  const json mismatch = failed_run(scratch, "cosim" + arguments)["mismatch"];
  CHECK(mismatch["instance"] == "links.stage0_switch2_out0");
  CHECK(mismatch["signal"] == signal);
  CHECK(failed_run(scratch, "run --engine rtl" + arguments)["failures"][0]["check"] == check);
}

TEST_CASE("lockstep catches a register that has no reset", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"fifo.sv", "count_q <= '0;", ""}});
  CHECK(failed_run(scratch, std::string{"cosim"} + conflict)["mismatch"]["cycle"] == 0);
}

TEST_CASE("lockstep catches faults in the router and its neighbours", "[lockstep]") {
  const auto [edit, instance, signal] = GENERATE(table<RtlEdit, std::string, std::string>(
      {{{"vc_crossbar.sv", "advance_i(valid_o[o] && last_o[o])", "advance_i(valid_o[o])"},
        "switches.",
        "_o["},
       {{"vc_crossbar.sv", "locked_q <= !last_o[o]", "locked_q <= 1'b0"}, "switches.", "_o["},
       {{"vc_select.sv", "SecondClass: next_class = 1", "SecondClass: next_class = 0"},
        "switches.",
        "vc_o["},
       {{"credit_link.sv", "{valid_i, credit_i}", "{valid_i, credit_i & 3'b011}"},
        "links.",
        "credit_o"}}));
  const Scratch scratch;
  scratch.copy_rtl({edit});
  const json mismatch = failed_run(
      scratch,
      "cosim ring:7,link-stages=2,vcs=3 --load 0.5 --cycles 500 --rtl-dir rtl")["mismatch"];
  CHECK_THAT(mismatch["instance"], StartsWith(instance));
  CHECK_THAT(mismatch["signal"], mentions(signal));
}

TEST_CASE("a backup of a file is not simulated in its place", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl();
  const Outcome outcome =
      scratch.shell(std::string{"cp rtl/arbiter.sv rtl/arbiter.orig.sv; weft cosim"} + conflict);
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, mentions("Duplicate declaration of module"));
}

TEST_CASE("RTL with a package and deeper buffers passes the scoreboard", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"switch2x2.sv", ".Depth(Depth)", ".Depth(z::Factor * Depth)"}});
  CHECK(scratch
            .shell("echo 'package z; localparam int Factor = 50; endpackage' > rtl/z.sv; weft run "
                   "omega:8 --engine rtl --rtl-dir rtl --load 1 --packet-flits 1")
            .exit_status == 0);
}

TEST_CASE("a combinational loop between blocks is named and does not hang", "[lockstep]") {
  const Scratch scratch;
  scratch.copy_rtl({{"link.sv", "ready_o = ready[0]", "ready_o = !valid_i"},
                    {"switch2x2.sv", "valid_o[o] = grant[2*o+:2] != '0",
                     "valid_o[o] = grant[2*o+:2] != '0 && ready_i[o]"}});
  const json result =
      failed_run(scratch, "run omega:8,link-stages=1 --engine rtl --send 0:1 --rtl-dir rtl");
  CHECK(result["failures"][0]["check"] == "combinational_loop");
}

}  // namespace
}  // namespace weft::test
