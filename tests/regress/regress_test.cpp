#include <boost/property_tree/xml_parser.hpp>
#include <set>

#include "support/program.h"
#include "weft/base/input_file.h"

namespace weft::test {
namespace {

std::string column(const json& rows, const std::string& key) {
  std::string text;
  for (const json& row : rows)
    text += (row[key].is_string() ? row[key].get<std::string>() : row[key].dump()) + ";";
  return text;
}

TEST_CASE("a suite is a matrix and its shards share it out", "[regress]") {
  const Scratch scratch;
  scratch.write("a b/s.toml", R"(seed = [1, 2]
    [[case]]
    name = "m"
    fabric = ["omega:8", "ring.toml"]
    load = 0.2
    [[case]]
    fabric = "omega:8"
    seed = 3
    send = ["2:7", "6:4"])");
  scratch.write("a b/ring.toml", "fabric = 'ring:4'");
  const json cases = weft_json(scratch, "regress 'a b/s.toml'")["cases"];
  CHECK(column(cases, "name") ==
        "m [fabric=omega:8 seed=1];m [fabric=omega:8 seed=2];m [fabric=ring.toml seed=1];"
        "m [fabric=ring.toml seed=2];run omega:8;");
  CHECK(cases[3]["latency"] ==
        weft_json(scratch, "run ring:4 --load 0.2 --seed 2")["latency"]["mean"]);
  CHECK(cases[4]["latency"] == 8);
  for (const int first : {0, 1}) {
    std::multiset<std::string> names;
    for (int shard = first; shard < first + 3; ++shard) {
      const json part =
          weft_json(scratch, "regress 'a b/s.toml' --shard " + std::to_string(shard) + "/3");
      for (const json& one : part["cases"]) names.insert(one["name"].get<std::string>());
    }
    CHECK(names.size() == 5);
    CHECK(std::set(names.begin(), names.end()).size() == 5);
  }
}

TEST_CASE("each way for a case to fail is told apart and stops no other", "[regress]") {
  const Scratch scratch;
  scratch.copy_examples();
  scratch.shell("patch -p0 < bugs/loser_is_taken.patch; echo 'module' > broken.sv");
  scratch.write("s.toml", R"(fabric = "omega:8"
    case = [
      {name = "slow", max-latency = 6, expect-fail = "otherwise", expect-check = "loss"},
      {name = "thin", min-throughput = 0.2},
      {name = "saturated", load = 1, max-latency = 1e6},
      {name = "endless", cycles = 1e14, timeout = 0.2, expect-fail = "not by hanging"},
      {name = "broken", design = "broken.sv", expect-fail = "not this way"},
      {name = "<bug> & \"co\"\u0001", design = "beat_crossbar.sv"},
      {name = "known", design = "beat_crossbar.sv", expect-fail = "it loses beats"},
      {name = "mended", expect-fail = "it used to"},
      {name = "fine", max-latency = 8, min-throughput = 0.09},
    ])");
  const json result = weft_json(scratch, "regress s.toml --junit j.xml", 1);
  CHECK(column(result["cases"], "status") ==
        "failed;failed;failed;failed;error;failed;expected failure;failed;passed;");
  CHECK(column(result["failures"], "check") ==
        "latency;throughput;latency;timeout;error;loss;unexpected_pass;");
  CHECK(scratch.shell(result["failures"][5]["reproduce"]).exit_status == 1);

  boost::property_tree::ptree xml;
  read_xml(scratch / "j.xml", xml);
  const auto& suite = xml.get_child("testsuites.testsuite");
  std::string counts;
  for (const char* name : {"tests", "failures", "errors", "skipped"})
    counts += suite.get<std::string>(std::string{"<xmlattr>."} + name);
  CHECK(counts == "9611");
  CHECK(std::next(suite.begin(), 6)->second.get<std::string>("<xmlattr>.name") ==
        "<bug> & \"co\" ");
}

TEST_CASE("a case that crashes is an error and the rest go on", "[regress]") {
  const Scratch scratch;
  scratch.write("s.toml",
                "fabric = 'omega:64'\ncase = [{name = 'killed', cycles = 1e14}, {name = 'fine'}]");
  const json result =
      json::parse(scratch.shell("ulimit -t 1; weft regress s.toml --json -j 1").out);
  CHECK(column(result["cases"], "status") == "error;passed;");
  CHECK(result["failures"][0]["check"] == "crash");
}

TEST_CASE("a baseline fails a case that has grown worse than its tolerance", "[regress]") {
  const Scratch scratch;
  const auto write_suite = [&](const std::string& settings) {
    scratch.write("s.toml", "baseline = 'b.json'\n" + settings +
                                "\n[[case]]\nfabric = ['omega:8', 'omega:16']");
  };
  write_suite("link-stages = 1");
  CHECK_THAT(refusal(scratch, "regress s.toml"), mentions("cannot read"));
  weft_json(scratch, "regress s.toml --save-baseline b.json --shard 1/2");
  CHECK_THAT(failure(scratch, "regress s.toml"), mentions("not in the baseline"));
  weft_json(scratch, "regress s.toml --save-baseline b.json --shard 2/2");
  weft_json(scratch, "regress s.toml");
  write_suite("link-stages = 0");
  weft_json(scratch, "regress s.toml");
  write_suite("link-stages = 2");
  CHECK_THAT(failure(scratch, "regress s.toml"), mentions("baseline: latency"));
  write_suite("link-stages = 2\ntolerance = 0.5");
  weft_json(scratch, "regress s.toml");
  write_suite("link-stages = 1\nload = 0.05");
  CHECK_THAT(failure(scratch, "regress s.toml"), mentions("baseline: throughput"));
  CHECK_THAT(refusal(scratch, "regress s.toml --save-baseline s.toml"),
             mentions("is not a baseline"));
}

TEST_CASE("an interrupted run resumes with the cases whose files are unchanged", "[regress]") {
  const Scratch scratch;
  scratch.copy_examples(
      {{"beat_crossbar.sv", "endmodule",
        "`include \"extra.svh\"\nlogic rom[1]; initial $readmemh(\"rom.hex\", rom);\nendmodule"}});
  scratch.write("first/nothing", "");
  scratch.write("rom.hex", "0");
  scratch.write("extra.svh", "");
  const auto write_suite = [&](const std::string& cycles) {
    scratch.write(
        "s.toml",
        "case = [{name = 'rtl', design = 'beat_crossbar.sv', include = 'first', cycles = 1000},\n"
        "{name = 'own', fabric = 'omega:8'}, {name = 'last', fabric = 'omega:8', cycles = " +
            cycles + "}]");
  };
  const auto resumed_after = [&](const std::string& change, const std::string& options = "") {
    write_suite("1e14");
    scratch.shell(
        "weft regress s.toml -j 1 2> progress & until grep -q 2/3 progress; do sleep 0.05; done; "
        "kill $!; wait; rm progress; " +
        change);
    write_suite("10");
    return column(weft_json(scratch, "regress s.toml" + options)["cases"], "resumed");
  };
  CHECK(resumed_after("true") == "true;true;false;");
  CHECK(column(weft_json(scratch, "regress s.toml")["cases"], "resumed") == "false;false;false;");
  CHECK(resumed_after("echo '// edited' > extra.svh") == "false;true;false;");
  CHECK(resumed_after("echo 1 > rom.hex") == "false;true;false;");
  CHECK(resumed_after("cp extra.svh first") == "false;true;false;");
  CHECK(resumed_after("true", " --fresh") == "false;false;false;");
}

TEST_CASE("a suite's defaults reach only the cases that they suit", "[regress]") {
  const Scratch scratch;
  scratch.copy_examples();
  scratch.write("s.toml",
                "load = 0.1\ndesign = 'axis_switch.sv'\n[[case]]\nfiles = 'beat_crossbar.sv'");
  CHECK(weft_json(scratch, "regress s.toml")["cases"][0]["throughput"] ==
        Approx(0.75).margin(0.02));
  scratch.write("s.toml", "parameters = {Depth = 2}\ntop = 'x'\n[[case]]\nfabric = 'omega:8'");
  weft_json(scratch, "regress s.toml");
  CHECK_THAT(refusal(scratch, "regress s.toml --junit axis_switch.sv"), mentions("no JUnit file"));
}

TEST_CASE("a mistake in a suite is named before anything runs", "[regress]") {
  const auto [text, message] = GENERATE(table<std::string, std::string>({
      {"", "there is no [[case]]"},
      {"[[case]]\nfabric = 'omega:8'\nmax-latensy = 1",
       "s.toml:3: unknown key \"max-latensy\"; did you mean \"max-latency\"?"},
      {"[[case]]\nfabric = 'omega:8'\nload = [0.1, 2]", "s.toml:3: load 2 is out of range"},
      {"[[case]]\nfabric = 'omega:7'", "s.toml:1: omega:7"},
      {"[[case]]\nfabric = []", "s.toml:2: the list is empty"},
      {"[[case]]\nfabric = 'omega:8'\nexpect-fail = true",
       "s.toml:3: expect-fail takes the reason"},
      {"[[case]]\ndesign = 'none.sv'", "s.toml:1: cannot read"},
      {"[[case]]\nfabric = 'omega:8'\nagainst = 'model'",
       "s.toml:3: against is no option of weft run"},
      {"fabric = 'omega:8'\n[[case]]\n[[case]]", "s.toml:3: two cases are \"run omega:8\""},
  }));
  const Scratch scratch;
  scratch.write("s.toml", text);
  CHECK_THAT(refusal(scratch, "regress s.toml"), mentions(message));
}

TEST_CASE("the CMake function adds a suite to another project's tests", "[regress]") {
  const Scratch scratch;
  scratch.write("CMakeLists.txt",
                "cmake_minimum_required(VERSION 3.20)\nproject(mine NONE)\nenable_testing()\n"
                "include(\"" WEFT_SOURCE_FOLDER
                "/cmake/weft_suite.cmake\")\n"
                "weft_add_suite(good good.toml)\nweft_add_suite(bad bad.toml)");
  scratch.write("good.toml", "[[case]]\nfabric = 'omega:8'");
  scratch.write("bad.toml", "[[case]]\nfabric = 'omega:8'\nmax-latency = 1");
  CHECK_THAT(scratch.shell("cmake -B b && ctest --test-dir b").out,
             mentions("50% tests passed") && mentions("2 - bad (Failed)"));
  CHECK_THAT(read_file(scratch / "b/good.xml"), mentions("tests=\"1\" failures=\"0\""));
}

}  // namespace
}  // namespace weft::test
