#include "support/program.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"

// From a user's files to a switch that can be driven.
namespace weft::test {
namespace {

constexpr const char* pipe_text = R"(`include "width.svh"
module pipe #(parameter int Extra = 0) (input clk, in_valid, out_ready, input [`W+Extra-1:0] in_data,
                                        output in_ready, out_valid, output [`W+Extra-1:0] out_data);
  wire [2:0] too_narrow = in_data;
  initial if (Extra > 100) $fatal(1, "too wide");
  always @(posedge clk) if (in_valid && in_ready) $display("took %h", in_data);
  always @(posedge clk) if (in_ready != out_ready) $display("never"); else $fwrite(32'h8000_0001, ".");
  assign {in_ready, out_valid} = {out_ready, in_valid};
  part #(`W + Extra) u (in_data, out_data);
  `MORE
endmodule
)";
constexpr const char* part_text =
    "module part #(W) (input [W-1:0] a, output [W-1:0] b); assign b = a; endmodule\n";

TEST_CASE("paths with spaces or quotes work and no shell sees them", "[verify]") {
  const Scratch scratch;
  const std::string odd = R"(it's "a" $HOME `touch x`; b)";
  scratch.write(odd + "/my pipe.sv", pipe_text);
  scratch.write(odd + "/in c/width.svh", "`define W 8\n");
  scratch.write(odd + "/li b/part.sv", part_text);
  const auto verify = [&](const std::string& more) {
    return shell_command({"verify", odd + "/my pipe.sv", "--top", "pipe", "-I", odd + "/in c", "-y",
                          odd + "/li b", "-DMORE=" + more, "--out", odd + "/o ut", "--cycles",
                          "2000"});
  };
  const json verdict = weft_json(scratch, verify(""));
  CHECK_THAT(read_file(scratch / verdict["log"]),
             mentions(odd + "/my pipe.sv:4") && mentions("took "));
  CHECK(verdict["coverage"]["lines"]["holes"].at(0) == odd + "/my pipe.sv:7 (if)");
  CHECK_THAT(scratch.shell("weft " + verify("")).err, !mentions("Verilating"));
  CHECK_THAT(refusal(scratch, verify("wire;")),
             mentions(odd + "/my pipe.sv:10:") && mentions("syntax error"));

  const json failed = weft_json(
      scratch, verify("always @(posedge clk) assert (!in_valid || in_data != 8'h2a);"), 1);
  CHECK_THAT(failed["failures"][0]["message"], mentions(odd + "/my pipe.sv:10"));
  CHECK(scratch.shell(failed["reproduce"]).exit_status == 1);
  CHECK(scratch.shell("find . -name x").out.empty());
}

TEST_CASE("a change to anything that Verilator reads or would now read is built", "[verify]") {
  const Scratch scratch;
  scratch.write("src/pipe.sv", pipe_text);
  scratch.write("src/part.sv", part_text);
  scratch.write("second/width.svh", "`define W 8\n");
  scratch.write("first/nothing", "");
  scratch.write(
      "files.f",
      "// a list\n+incdir+first\n+incdir+second\n+define+MORE\nsrc/pipe.sv\nsrc/part.sv\n");
  const auto width = [&](const std::string& more = "") {
    const Outcome outcome =
        scratch.shell("weft verify -f files.f --top pipe --cycles 1000 --json " + more);
    return json::parse(outcome.out)["map"]["data_bits"];
  };
  CHECK(width() == 8);
  scratch.write("second/width.svh", "`define W 9\n");
  CHECK(width() == 9);
  scratch.write("first/width.svh", "`define W 8\n");
  CHECK(width() == 8);
  CHECK(width("-- -GExtra=1") == 9);
  CHECK_THAT(refusal(scratch, "verify -f files.f --top pipe -GExtra=101"),
             mentions("as it started") && mentions("too wide"));
}

TEST_CASE("what is ambiguous gives a draft that works once it is settled", "[verify]") {
  const Scratch scratch;
  scratch.copy_examples();
  scratch.shell("sed -i 's/_sel/_which/g' beat_crossbar.sv");
  CHECK_THAT(refusal(scratch, "verify beat_crossbar.sv -GWidth=8"),
             mentions("no dest") && mentions("weft-out/beat_crossbar.toml"));
  CHECK_THAT(refusal(scratch, "verify weft-out/beat_crossbar.toml"), mentions("no dest"));
  scratch.shell(
      R"(sed -i '0,/# dest = "PIN"/s//dest = "in{}_which"/' weft-out/beat_crossbar.toml)");
  const std::string edited = read_file(scratch / "weft-out/beat_crossbar.toml");
  weft_json(scratch, "verify weft-out/beat_crossbar.toml --cycles 1000");
  CHECK_THAT(refusal(scratch, "verify beat_crossbar.sv"), mentions("beat_crossbar-2.toml"));
  CHECK(read_file(scratch / "weft-out/beat_crossbar.toml") == edited);
}

TEST_CASE("Weft asks when only probing shows that a guess is wrong", "[verify]") {
  const auto [script, question, answer] = GENERATE(table<std::string, std::string, std::string>({
      {"s/in1_sel\\b/(!in1_sel)/g; s/logic  *(!in1_sel)/logic in1_sel/",
       "different output from each input", "routes = 'by-input'"},
      {"s/  *reset,/ reset, go,/; s/= request != '0/= request != '0 \\&\\& go/", "depends on go",
       "[constants]\ngo = 1"},
      {"s/if (reset)/if (!reset)/; s/= request != '0/= request != '0 \\&\\& reset/", "polarity",
       "reset-active = 'low'"},
  }));
  const Scratch scratch;
  scratch.copy_examples();
  scratch.shell(shell_command({"sed", "-i", script, "beat_crossbar.sv"}));
  CHECK_THAT(refusal(scratch, "verify beat_crossbar.sv"), mentions(question));
  scratch.write("d.toml", "files = 'beat_crossbar.sv'\n" + answer);
  weft_json(scratch, "verify d.toml --cycles 5000");
}

TEST_CASE("mistakes in the options of verify are named", "[verify]") {
  const auto [options, message] = GENERATE(table<std::string, std::string>({
      {"", "the design has no files"},
      {"nothing.sv", "cannot read \"nothing.sv\""},
      {"axis_switch.sv beat_crossbar.sv", "add --top"},
      {"axis_switch.sv --top axis", "'axis' was not found"},
      {"axis_switch.sv -G Depth", "-G: \"Depth\" is not a parameter"},
      {"axis_switch.sv -G Dept=1", "Dept"},
      {"axis_switch.sv --by cycle", "add --against"},
      {"axis_switch.sv --depth 2", "with -G"},
      {"axis_switch.sv --send 0:4", "endpoint 4 is out of range"},
      {"axis_switch.sv --load 1 --cycles 1e9", "out of range"},
      {"axis_switch.sv --vcd axis_switch.sv", "would overwrite"},
      {"axis_switch.sv --against beat_crossbar.toml", "give them the same ports"},
  }));
  const Scratch scratch;
  scratch.copy_examples();
  scratch.write("beat_crossbar.toml", "files = 'beat_crossbar.sv'");
  CHECK_THAT(refusal(scratch, "verify " + options), mentions(message));
}

}  // namespace
}  // namespace weft::test
