#include "support/program.h"
#include "support/runs.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"

// Whole fabrics as SystemVerilog.
namespace weft::test {
namespace {

constexpr const char* small_fnn =
    "switches = [[0, 1], [1, 2]]\npairs = 'ring'\nwidth = 8\ndepth = 2";

void require_silence(const Scratch& scratch, const std::string& commands) {
  const Outcome outcome = scratch.shell(commands);
  INFO(commands << "\n" << outcome.out << outcome.err);
  // Newer Verilators sum up each run in such lines.
  for (const std::string& line : split(outcome.out + outcome.err, "\n"))
    REQUIRE((line.empty() || starts_with(line, "- V")));
  REQUIRE(outcome.exit_status == 0);
}

TEST_CASE("every family's top is clean in Verilator and Icarus", "[emit]") {
  const Scratch scratch;
  std::vector<std::string> fabrics = small_fabrics();
  fabrics.insert(fabrics.end(), {"omega:2", "afn:2", "afn:70,fan-in=3,width=17,groups=1"});
  for (const std::string& fabric : fabrics) {
    CAPTURE(fabric);
    weft_json(scratch, "emit -o out " + fabric);
    // Icarus says where it makes a process sensitive to more than it needs.
    require_silence(scratch,
                    "cd out && verilator --lint-only -Wall -f weft.f && iverilog -g2012 -t null "
                    "-f weft.f 2>log; status=$?; grep -v 'sorry: constant sel' log; exit $status");
  }
}

TEST_CASE("an emitted top of each kind of block agrees with the model", "[emit]") {
  const Scratch scratch;
  scratch.write("fnn.toml", small_fnn);
  const std::string fabric =
      GENERATE("benes:4,link-stages=1,width=70", "tdm-bus:3", "fnn.toml --link-stages 1",
               "clos:4,n=2,m=3,vcs=2,depth=2,width=8", "afn:3,fan-in=2,width=16,group=0:2");
  CAPTURE(fabric);
  const std::string top = weft_json(scratch, "emit -o out " + fabric)["top"];
  const std::string run = fabric + " --load 0.4 --sink-stall 0.2 --cycles 2000";
  CHECK(weft_json(scratch, "cosim --rtl-dir out " + run)["digest"] ==
        weft_json(scratch, "run " + run)["digest"]);
  require_silence(scratch,
                  "cd out && yosys -q -p \"read_verilog -sv -defer $(xargs < weft.f); "
                  "synth -top " +
                      top +
                      " -run :fine; check -assert; "
                      "select -assert-none t:*latch*\"");
}

TEST_CASE("a fault in an emitted top is found, in a block, an ingress or a wire", "[emit]") {
  const Scratch scratch;
  const auto mismatch_after = [&](const std::string& file, const char* from, const char* to) {
    remove_all(scratch / "out");
    weft_json(scratch, "emit omega:2,width=8 -o out");
    write_file(scratch / file, replace_all(read_file(scratch / file), from, to));
    const json found =
        weft_json(scratch, "cosim omega:2,width=8 --rtl-dir out --vcd w.vcd", 1)["mismatch"];
    return found["instance"].get<std::string>() + " " + found["signal"].get<std::string>();
  };
  CHECK_THAT(mismatch_after("out/ingress.sv", "AddressWidth'(dest)", "~dest"),
             Matches("ingress.source[01] route_o"));
  CHECK_THAT(mismatch_after("out/weft_omega2.sv", "m_axis_tlast = {", "m_axis_tlast = ~{"),
             mentions("stage0.switch0 last_o"));
  CHECK_THAT(refusal(scratch, "cosim omega:4,width=8 --rtl-dir out"),
             mentions("use the fabric that it was emitted for"));
}

TEST_CASE("an emitted top passes as any user's switch does", "[emit]") {
  const Scratch scratch;
  weft_json(scratch, "emit omega:4 -o plain --top my_net");
  CHECK(weft_json(scratch, "verify plain/*.sv --top my_net --cycles 20000")["idle_latency"] ==
        json{{"min", 2}, {"max", 2}});
  // Here tdest 3 is no node, the later beats' tdest is junk, and a node's lanes lie side by side.
  scratch.write("fnn.toml", small_fnn);
  const std::string design = weft_json(scratch, "emit fnn.toml -o fnn")["design_file"];
  CHECK(weft_json(scratch, "verify --cycles 20000 " + design)["status"] == "ok");
}

TEST_CASE("what Yosys makes of an AFN still agrees with the model", "[emit]") {
  const Scratch scratch;
  const std::string fabric = " afn:2,fan-in=2,width=16,groups=1 ";
  weft_json(scratch, "emit -o out" + fabric);
  require_silence(scratch,
                  "cd out && yosys -q -p \"read_verilog -sv -defer $(xargs < weft.f); hierarchy "
                  "-top weft_afn2; proc; memory; opt_clean; write_verilog -noattr netlist\" && "
                  "rm *.sv && mv netlist weft_afn2.sv");
  CHECK(weft_json(scratch, "cosim --rtl-dir out --load 1" + fabric)["operations"] > 500);
}

TEST_CASE("emit writes only what is needed, and loses no file of the user's", "[emit]") {
  const Scratch scratch;
  CHECK(weft_json(scratch, "emit bus:4 -o 'a b'")["files"] ==
        json{"a b/bus.sv", "a b/fifo.sv", "a b/ingress.sv", "a b/round_robin.sv",
             "a b/weft_bus4.sv"});
  scratch.copy_rtl({{"fifo.sv", "logic push, pop;", "logic pop, push;"}});
  CHECK_THAT(refusal(scratch, "emit omega:4 -o rtl"), mentions("would overwrite"));
  weft_json(scratch, "emit omega:4 --rtl-dir rtl -o edited");
  CHECK_THAT(read_file(scratch / "edited/fifo.sv"), mentions("logic pop, push;"));
  CHECK_FALSE(exists(scratch / "edited/router.sv"));
  CHECK_THAT(refusal(scratch, "emit ring:4 --rtl-dir edited -o x"), mentions("the RTL has no"));

  scratch.write("edited/mine.sv", "module mine; endmodule");
  CHECK_THAT(refusal(scratch, "emit omega:2 -o edited --top mine"), mentions("would overwrite"));
  weft_json(scratch, "emit omega:2 -o edited");
  CHECK_FALSE(exists(scratch / "edited/weft_omega4.sv"));
  CHECK(exists(scratch / "edited/mine.sv"));
  scratch.write("edited/fifo.sv", "// mine now");
  CHECK_THAT(refusal(scratch, "emit omega:2 -o edited"), mentions("not as emit left it"));

  scratch.write("x\nendmodule.toml", "fabric = 'omega:2'");
  weft_json(scratch, "emit 'x\nendmodule.toml' -o named");
  require_silence(scratch, "cd named && verilator --lint-only -Wall -f weft.f");

  CHECK_THAT(refusal(scratch, "emit omega:4"), mentions("add -o FOLDER"));
  CHECK_THAT(refusal(scratch, "emit omega:4 -o x --top 'a;b'"), mentions("cannot name a module"));
  CHECK_THAT(refusal(scratch, "emit omega:4 -o x --top weft_fifo"), mentions("taken by a block"));
  CHECK_THAT(refusal(scratch, "emit omega:4 -o x --top interconnect"), mentions("keyword"));
  CHECK_THAT(refusal(scratch, "emit ring:8,vcs=1 -o x"), mentions("can deadlock"));
  CHECK_THAT(refusal(scratch, "emit omega:32768 -o x"), mentions("131072"));
  CHECK_FALSE(exists(scratch / "x"));
}

TEST_CASE("a fabric's area is its blocks', with the flip-flops counted by hand", "[emit]") {
  const Scratch scratch;
  const json both = weft_json(scratch, "info omega:8 omega:8,depth=2,link-stages=1 --area");
  const json& area = both["fabrics"][0]["area"];
  // Each input keeps 4 flits of data, last, user and route, two pointers and a count. Each output
  // has an owner and a priority. An ingress keeps the destination, and whether a packet is begun.
  constexpr int in_switch = 2 * (4 * (32 + 1 + 1 + 3) + 2 + 2 + 3) + 2 * (2 + 1);
  CHECK(area["blocks"][0]["count"] == 12);
  CHECK(area["blocks"][0]["flip_flops"] >= in_switch);
  CHECK(area["blocks"][0]["flip_flops"] <= in_switch + 4);  // Yosys may copy the read pointers
  CHECK(area["blocks"][1]["flip_flops"] == 3 + 1);
  CHECK(area["cells"] ==
        12 * area["blocks"][0]["cells"].get<int>() + 8 * area["blocks"][1]["cells"].get<int>());
  CHECK(area["logic_depth"] == area["blocks"][0]["logic_depth"]);
  CHECK(both["fabrics"][1]["area"]["blocks"][1]["count"] == 16);
  CHECK_THAT(scratch.shell("PATH=$(dirname $(which weft)) weft info omega:8 --area").err,
             mentions("yosys"));
}

TEST_CASE("a router with three classes of VCs has no divider or long search in its paths",
          "[emit]") {
  const json area = weft_json(Scratch{}, "info ccc:24,vcs=5,depth=1,width=8 --area")["area"];
  CHECK(area["logic_depth"] < 60);
}

TEST_CASE("the RTL's coverage counts what a run reached", "[emit]") {
  const Scratch scratch;
  const auto count_after = [&](const std::string& sends) {
    weft_json(scratch, "cosim omega:2,width=8 --packet-flits 1 --rtl-coverage c.dat " + sends);
    int toggles = 0;  // newer Verilators count rises and falls apart
    for (const std::string& line : split(read_file(scratch / "c.dat"), "\n")) {
      if (contains(line, "switch2x2.sv") && contains(line, "\2valid_o[1]"))
        toggles += std::stoi(line.substr(line.rfind(' ')));
    }
    return toggles;
  };
  CHECK(count_after("--send 0:1@5 --send 1:1@10") == count_after("--send 0:0") + 4);
}

}  // namespace
}  // namespace weft::test
