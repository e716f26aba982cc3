#include "support/csv_reader.h"
#include "support/program.h"
#include "weft/base/text.h"
#include "weft/fnn/check.h"

namespace weft::test {
namespace {

TEST_CASE("the check names each uncovered pair", "[fnn]") {
  const Scratch scratch;
  scratch.write("net.toml", "switches = [[0, 1, 2], [1, 2, 3]]");
  const json result = weft_json(scratch, "fnn check net.toml", 1);
  CHECK(result["status"] == "failed");
  CHECK(result["required_pairs"] == 6);
  CHECK(result["uncovered_pairs"] == 1);
  CHECK(result["uncovered"] == json::parse("[[0, 3]]"));
  CHECK(result["pairs_sharing"] == json{1, 4, 1});
  CHECK_THAT(scratch.shell("weft fnn check net.toml").out, mentions("uncovered 0-3"));
  CHECK(weft_json(scratch, "fnn check net.toml --pairs hypercube")["required_pairs"] == 4);
  CHECK(weft_json(scratch, "fnn check net.toml --pairs ring", 1)["uncovered_pairs"] == 1);
}

TEST_CASE("the check counts more uncovered pairs than it names", "[fnn]") {
  const FnnCheck check = check_fnn({1000, 3, 1, {{0, 1}, {997, 998, 999}}, true, {}});
  CHECK(check.required_pairs == 499'500);
  CHECK(check.uncovered_pairs() == 499'496);
  CHECK(check.uncovered.size() == max_named_pairs);
}

TEST_CASE("the check finds each fault at its line", "[fnn]") {
  const auto [second_switch, fault] = GENERATE(table<std::string, std::string>({
      {"[0, 1, 2, 3]", "net.toml:6: switch 1 has 4 nodes but 3 ports"},
      {"[3, 3]", "net.toml:6: node 3 is twice on switch 1"},
      {"[]", "net.toml:6: switch 1 is empty"},
      {"[1, 2], [1, 3]", "net.toml:6: node 1 is on switches 0, 1, 2 but has 2 NICs"},
  }));
  const Scratch scratch;
  scratch.write("net.toml",
                "ports = 3\nnics = 2\nlisted-pairs = [[0, 1]]\nswitches = [\n[0, 1, 2],\n" +
                    second_switch + "]");
  const json result = weft_json(scratch, "fnn check net.toml", 1);
  CHECK(result["uncovered_pairs"] == 0);
  REQUIRE(result["faults"].size() == 1);
  CHECK_THAT(result["faults"][0].get<std::string>(), mentions(fault));
  CHECK_THAT(find_wiring_faults({2, 2, 1, {{0, 2}}, true, {}}).at(0), mentions("does not exist"));
}

TEST_CASE("the check says when the network is in pieces", "[fnn]") {
  const Scratch scratch;
  scratch.write("net.toml",
                "nodes = 6\nlisted-pairs = [[0, 1]]\nswitches = [[0, 1], [2, 4], [4, 5]]");
  CHECK(weft_json(scratch, "fnn check net.toml")["connected"] == false);
  CHECK_THAT(scratch.shell("weft fnn check net.toml").out,
             mentions("3 pieces") && mentions("node 3"));
}

TEST_CASE("a faulty wiring gets its report, and no routing tables", "[fnn]") {
  const Scratch scratch;
  scratch.write("net.toml", "ports = 2\nswitches = [[0, 1, 2], [2, 3]]");
  CHECK(weft_json(scratch, "fnn check net.toml --routes r.csv", 1)["uncovered_pairs"] == 2);
  CHECK_FALSE(exists(scratch / "r.csv"));
}

TEST_CASE("Ctrl-C keeps the best wiring so far", "[fnn]") {
  const Scratch scratch;
  const Outcome outcome = scratch.shell(
      "timeout --foreground --preserve-status -s INT 2 weft fnn design --nodes 128 --ports 23 "
      "--nics 4 --pairs hypercube --pairs lines:16x8 --effort 1e5 --jobs 1 -o net.toml --json");
  CHECK(json::parse(outcome.out)["ending"] == "interrupted");
  CHECK(weft_json(scratch, "fnn check net.toml")["uncovered_pairs"] == 0);
}

TEST_CASE("the cabling list and the map show the wiring", "[fnn]") {
  const Scratch scratch;
  scratch.write("net.toml", "switches = [[2, 0, 1], [1, 2, 3]]");
  weft_json(scratch, "fnn check net.toml --cables cables.csv --map map.svg", 1);
  CHECK(read_file(scratch / "cables.csv") ==
        "node,nic,switch,port\n0,0,0,1\n1,0,0,2\n1,1,1,0\n2,0,0,0\n2,1,1,1\n3,0,1,2\n");
  const std::string map = read_file(scratch / "map.svg");
  // Row 1 has its double path in column 2, row 0 lacks one in column 3, and row 3 requires three.
  CHECK_THAT(map, mentions(R"(fill="#0f0f0f" d="M2 1h1v1h-1z")"));
  CHECK_THAT(map, mentions(R"(fill="#d62728" d="M3 0h1v1h-1z")"));
  CHECK_THAT(map, mentions("M0 3h3v1h-3z"));

  scratch.write("large.toml", "nodes = 65536\npairs = [\"hypercube\"]\nswitches = [[0, 1]]");
  scratch.shell("weft fnn check large.toml --map map.svg");
  CHECK_THAT(read_file(scratch / "map.svg"), mentions("256 × 256"));
  CHECK(file_size(scratch / "map.svg") < 1'000'000);
}

TEST_CASE("a designed file stands alone, and passes the check", "[fnn]") {
  const Scratch scratch;
  scratch.write("pairs.csv", "0,5,3\n2,9\n");
  const json design = weft_json(scratch,
                                "fnn design --pairs ring --pairs pairs.csv --nodes 12 --ports 5 -o "
                                "net.toml --cables cables.csv");
  std::filesystem::remove(scratch / "pairs.csv");
  const json check = weft_json(scratch, "fnn check net.toml");
  CHECK(check["required_pairs"] == 14);
  for (const char* key : {"status", "required_pairs", "uncovered_pairs", "nics", "switches"})
    CHECK(check[key] == design[key]);
  CHECK(read_csv(scratch / "cables.csv").size() == check["cables"]);
}

TEST_CASE("a design that fails writes nothing", "[fnn]") {
  const Scratch scratch;
  const std::string design = "fnn design -o net.toml --map map.svg ";
  CHECK(weft_json(scratch, design + "--nodes 9 --ports 4 --nics 3", 1)["status"] == "impossible");
  const json late = weft_json(scratch, design + "--nodes 43 --ports 7 --nics 7 --seconds 0.1", 1);
  CHECK(late["status"] == "not_found");
  CHECK(late["ending"] == "out_of_time");
  CHECK_FALSE(exists(scratch / "net.toml"));
  CHECK_FALSE(exists(scratch / "map.svg"));
}

TEST_CASE("a design with bad options is refused before the search", "[fnn]") {
  const Scratch scratch;
  scratch.write("pairs.csv", "0,1\n");
  const auto [options, message] = GENERATE(table<std::string, std::string>({
      {"design --nodes 8", "add --ports"},
      {"design --nodes 8 --ports 1", "ports 1 is out of range"},
      {"design --nodes 1e9 --ports 4", "use 2 to 262144"},
      {"design --nodes 5000 --ports 48", "up to 2048 nodes"},
      {"design --nodes 2000 --ports 2", "the limit is 256"},
      {"design --nodes 8 --ports 4 --seconds 0", "--seconds: seconds 0 is out of range"},
      {"design --nodes 8 --prots 4", "did you mean \"--ports\""},
      {"design --nodes 43 --ports 7 --nics 7 --effort 1e6 -o no/net.toml", "cannot write"},
      {"design --nodes 8 --ports 4 --pairs pairs.csv --cables pairs.csv", "pairs.csv"},
      {"desing", "did you mean \"design\""},
  }));
  CHECK_THAT(refusal(scratch, "fnn " + options), mentions(message));
}

TEST_CASE("the example wirings pass the check", "[fnn]") {
  const auto [name, pairs, switches] = GENERATE(table<std::string, int, std::size_t>(
      {{"eight", 28, 6}, {"klat2", 2145, 9}, {"kasy0", 1536, 14}}));
  const json result = weft_json(
      Scratch{},
      "fnn check " + shell_command({WEFT_SOURCE_FOLDER "/examples/fnn/" + name + ".toml"}));
  CHECK(result["required_pairs"] == pairs);
  CHECK(result["switches"].size() == switches);
}

}  // namespace
}  // namespace weft::test
