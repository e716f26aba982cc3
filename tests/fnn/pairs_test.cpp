#include "weft/fnn/pairs.h"

#include <sstream>

#include "support/catch.h"
#include "support/scratch.h"
#include "weft/tb/settings/fnn_file.h"

namespace weft::test {
namespace {

std::vector<NodePair> pairs_in(Endpoint nodes, const std::vector<std::string>& patterns) {
  PairSpec spec;
  for (const std::string& pattern : patterns) spec.add(pattern, nodes);
  FnnWiring wiring;
  wiring.nodes = nodes;
  require_pairs(wiring, spec);
  return wiring.pairs;
}

/// As "0-1 0-2*2.5", where the last has a weight.
std::string written(const std::vector<NodePair>& pairs) {
  std::ostringstream text;
  for (const NodePair& pair : pairs) {
    text << (text.tellp() > 0 ? " " : "") << pair.low << "-" << pair.high;
    if (pair.weight != 1) text << "*" << pair.weight;
  }
  return text.str();
}

std::string read_pairs(const std::string& text) {
  const Scratch scratch;
  scratch.write("pairs.csv", text);
  return written(pairs_in(8, {scratch / "pairs.csv"}));
}

FnnWiring read_wiring(const std::string& text) {
  const Scratch scratch;
  scratch.write("net.toml", text);
  return read_fnn_file(scratch / "net.toml");
}

TEST_CASE("each pattern pairs the nodes that its name says", "[fnn]") {
  CHECK(written(pairs_in(5, {"ring"})) == "0-1 0-4 1-2 2-3 3-4");
  CHECK(written(pairs_in(2, {"ring"})) == "0-1");
  CHECK(written(pairs_in(4, {"hypercube"})) == "0-1 0-2 1-3 2-3");
  CHECK(written(pairs_in(8, {"bitrev"})) == "1-4 3-6");
  CHECK(written(pairs_in(8, {"shuffle"})) == "1-2 1-4 2-4 3-5 3-6 5-6");
  CHECK(written(pairs_in(16, {"transpose"})) == "1-4 2-8 3-12 6-9 7-13 11-14");
  CHECK(written(pairs_in(4, {"torus:4x1"})) == "0-1 0-3 1-2 2-3");
  CHECK(written(pairs_in(6, {"lines:3x2"})) == "0-1 0-2 0-3 1-2 1-4 2-5 3-4 3-5 4-5");
  CHECK(pairs_in(128, {"ring", "lines:16x8", "lines:8x4x4", "bitrev", "hypercube"}).size() == 1536);
  CHECK(pairs_in(1024, {"ring", "hypercube", "bitrev", "torus:32x32", "torus:16x8x8"}).size() ==
        7744);
}

TEST_CASE("a pattern that does not fit is refused", "[fnn]") {
  CHECK_THROWS_WITH(pairs_in(12, {"hypercube"}), mentions("power of 2"));
  CHECK_THROWS_WITH(pairs_in(8, {"transpose"}), mentions("power of 4"));
  CHECK_THROWS_WITH(pairs_in(12, {"torus:4x4"}), mentions("16 points"));
  CHECK_THROWS_WITH(pairs_in(12, {"torus"}), mentions("write torus:16x8"));
  CHECK_THROWS_WITH(pairs_in(12, {"rng"}), mentions("did you mean \"ring\""));
  CHECK_THROWS_WITH(pairs_in(12, {"none.csv"}), mentions("cannot read"));
}

TEST_CASE("a file of pairs reads the same however it was saved", "[fnn]") {
  const std::string text = GENERATE(
      "0 1\n2 5 2.5",
      "\xef\xbb\xbf"
      "0,1\r\n5,2,2.5\r\n",
      "0;1;\r2;5;2.5\r", "0\t1\n\n2\t5\t2.5\n",
      "Traffic of 8 nodes,,\n,,\nfrom,to,weight\n\"0\",\"1\",\n2, 5, 2.5\n,,\n",
      "# ours\n  0   1  # first\n1 0\n5 2 1\n2 5 2.5\n3 3\n", "weight,a,b\n1,0,1\n2.5,2,5\n",
      ",a,b,w\n0,0,1,1\n1,2,5,2.5\n", "a,b,note,weight\n0,1,near,1\n2,5,,2.5\n",
      "0;1;1,0\n2;5;2,5\n", "id,src,dst,rate\n7,0,1,1\n3,2,5,2.5\n",
      "Bandwidth (MB/s),From,To\n1,0,1\n2.5,2,5\n", "0.0,1.0,1.0\n2.0,5.0,2.5\n",
      "src,dst,note,size\n0,1,halo,1\n2,5,,2.5\n");
  INFO(text);
  CHECK(read_pairs(text) == "0-1 2-5*2.5");
}

TEST_CASE("a bad line in a file of pairs is named", "[fnn]") {
  CHECK_THROWS_WITH(read_pairs("0,1\n\n2,8\n"), mentions("pairs.csv:3: node 8 is out of range"));
  CHECK_THROWS_WITH(read_pairs("O,1\n2,3\n"), mentions("pairs.csv:1: \"O\" is not a whole"));
  CHECK_THROWS_WITH(read_pairs("src,dst\nn0,n1\n2,3\n"), mentions("pairs.csv:2"));
  CHECK_THROWS_WITH(read_pairs("0,1\nx,y\n"), mentions("pairs.csv:2"));
  CHECK_THROWS_WITH(read_pairs("0,1\n2\n"), mentions("pairs.csv:2: \"2\" is not a pair"));
  CHECK_THROWS_WITH(read_pairs("0,1,2\n2,,3\n"), mentions("pairs.csv:2"));
  CHECK_THROWS_WITH(read_pairs("0,1,-2\n"), mentions("weight -2 is out of range"));
  CHECK_THROWS_WITH(read_pairs("0;1;1,250\n"), mentions("\"1,250\" is not a number"));
  CHECK_THROWS_WITH(read_pairs("0,1,#N/A\n"), mentions("is not a number"));
  CHECK_THROWS_WITH(read_pairs("step,src,dst\n1,4,5\n"), mentions("column \"step\" is unclear"));
  CHECK_THROWS_WITH(read_pairs("0;1;2,5\n2;3;1.200\n"), mentions("pairs.csv:2: the weights have"));
  CHECK_THROWS_WITH(read_pairs("0-1\n1,2\n"), mentions("pairs.csv:1"));
  CHECK_THROWS_WITH(read_pairs("a,b\n"), mentions("there are no pairs"));
  CHECK_THROWS_WITH(read_pairs(std::string{"0\0,\0", 4}), mentions("not UTF-8"));
}

TEST_CASE("a wiring's sizes are inferred from its switches", "[fnn]") {
  const FnnWiring wiring = read_wiring("depth = 2\nswitches = [\n[0, 1, 2],\n[2, 4]]");
  CHECK(std::tuple{wiring.nodes, wiring.ports, wiring.nics} == std::tuple{5U, 3U, 2U});
  CHECK(wiring.is_universal);
  CHECK_THAT(wiring.switch_places.at(1), mentions("net.toml:4"));
}

TEST_CASE("a wiring's file gives back its switches and its pairs", "[fnn]") {
  const FnnWiring wiring{4, 3, 2, {{0, 1, 2}, {3, 0}}, true, {}};
  const FnnWiring again = read_wiring(fnn_file_text(wiring, {{"bitrev"}, {{0, 3, 0.125}, {0, 1}}}));
  CHECK(again.switches == wiring.switches);
  CHECK_FALSE(again.is_universal);
  CHECK(written(again.pairs) == "0-1 0-3*0.125 1-2");
}

TEST_CASE("a bad wiring file is refused at its line", "[fnn]") {
  CHECK_THROWS_WITH(read_wiring("nodes = 3\nswitches = [\n[0, 3]]"),
                    mentions("net.toml:3: node 3 is out of range"));
  CHECK_THROWS_WITH(read_wiring("swiches = [[0, 1]]"), mentions("did you mean \"switches\""));
  CHECK_THROWS_WITH(read_wiring("nodes = 3"), mentions("there are no switches"));
  CHECK_THROWS_WITH(read_wiring("switches = [[0, 1, 2]]\npairs = [\"bitrev\"]"),
                    mentions("net.toml:2: bitrev does not fit 3"));
}

}  // namespace
}  // namespace weft::test
