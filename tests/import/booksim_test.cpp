#include "weft/tb/import/booksim.h"

#include <random>

#include "support/program.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

constexpr const char* small_mesh =
    "// a comment; with a semicolon\ntopology = mesh; k = 8; k = 4;\nrouting_function = dor;\n"
    "num_vcs = 2;\npacket_size = {{2,8}};\npacket_size_rate = {{2,1}};\ninjection_rate = 0.05;\n";

std::string converted(const std::string& text) {
  const Scratch scratch;
  scratch.write("c", text);
  return import_booksim(scratch / "c").toml;
}

// The latencies are those of one packet in BookSim 2: 3 cycles, a pipeline for each router, the
// links between those, and a cycle for each further flit.
TEST_CASE("an imported fabric has BookSim's idle latency", "[import]") {
  const auto [settings, send, latency] = GENERATE(table<std::string, std::string, int>({
      {"topology=torus", "0:0", 7},
      {"topology=torus", "0:9", 3 + 3 * 4 + 2 * 2},
      {"use_noc_latency=0 packet_size=3", "0:9", 3 + 3 * 4 + 2 + 2},
      {"topology=mesh k=2 n=3 routing_delay=3", "0:7", 3 + 4 * 6 + 3},
      {"topology=fly k=4 n=1", "1:2", 7},
      {"topology=fly k=2 n=3 speculative=1 routing_delay=0", "1:2", 3 + 3 * 2 + 2},
      {"topology=fattree k=4 n=2", "0:15", 3 + 3 * 4 + 2},
      {"topology=anynet", "0:1", 3 + 2 * 4 + 9},
      {"topology=anynet", "1:0", 3 + 2 * 4 + 1},
  }));
  const Scratch scratch;
  scratch.write("c", "network_file = net;");
  scratch.write("net", "router 0 node 0 router 1 9\r\n\r\nNode 1 Router 1\r\n");
  weft_json(scratch, "import booksim c -o c.toml " + settings);
  CHECK(weft_json(scratch, "run c.toml --send " + send)["latency"]["max"] == latency);
}

TEST_CASE("BookSim's defaults and units are applied", "[import]") {
  CHECK_THAT(converted("seed = 0;"), mentions("fabric = \"torus:8x8\"") && mentions("vcs = 16\n") &&
                                         mentions("depth = 8\n") && mentions("load = 0.1\n") &&
                                         mentions("packet-flits = 1\n") &&
                                         mentions("warmup = 3000\n"));
  CHECK_THAT(converted(small_mesh),
             mentions("mesh:4x4") && mentions("load = 0.2\n") && mentions(R"(["2:2", "8:1"])"));
  CHECK_THAT(converted("packet_size = 5; injection_rate_uses_flits = 1; traffic = hotspot({7});"),
             mentions("load = 0.1\n") && mentions("hotspot = 7\n"));
}

TEST_CASE("no setting is dropped in silence", "[import]") {
  const Scratch scratch;
  scratch.write(
      "c", "input_speedup = 2; num_vcs = 1; made_up = 3; classes = 2; injection_rate = {2,1};");
  const json result = weft_json(scratch, "import booksim c -o c.toml");
  std::map<std::string, std::string> notes;
  for (const json& difference : result["differences"])
    notes[difference["setting"]] = difference["note"];
  CHECK_THAT(notes["input_speedup"], mentions("one flit a cycle"));
  CHECK_THAT(notes["num_vcs"], mentions("could deadlock"));
  CHECK_THAT(notes["made_up"], mentions("no such setting"));
  CHECK_THAT(notes["classes"], mentions("takes the first"));
  CHECK_THAT(notes["injection_rate"], mentions("a source sends 1"));
  CHECK_THAT(read_file(scratch / "c.toml"), mentions("# ") && mentions("made_up = 3"));
  CHECK(weft_json(scratch, "run c.toml --cycles 100")["packets_delivered"] > 0);
  CHECK_THAT(refusal(scratch, "import booksim c -o c"), mentions("would overwrite"));
}

TEST_CASE("what changes the hops or the idle latency is listed", "[import]") {
  CHECK_THAT(converted("topology = fattree; k = 4; traffic = neighbor;"),
             mentions("the hops differ"));
  CHECK_THAT(converted("topology = mesh; traffic = neighbor;"), !mentions("the hops differ"));
  CHECK_THAT(converted("packet_size = 16; vc_buf_size = 4;"), mentions("slower even at low load"));
  const Scratch scratch;
  scratch.write("c", "topology = anynet;");
  scratch.write("my net", "router 0 node 0 5 router 1\nrouter 1 node 1 5\n");
  CHECK_THAT(import_booksim(scratch / "c", {"network_file=my net"}).toml,
             mentions("not of the least latency") && mentions("BookSim reads and then loses"));
  scratch.write("my net", "router 0 node 0 router 1 100\nrouter 1 node 1\n");
  CHECK_THROWS_WITH(import_booksim(scratch / "c", {"network_file=my net"}),
                    mentions("my net: router 0 to 1"));
}

TEST_CASE("a configuration reads the same however it was saved", "[import]") {
  const std::string text = small_mesh;
  CHECK(converted("\xef\xbb\xbf" + replace_all(text, "\n", "\r\n\r\n")) == converted(text));
  CHECK(converted(replace_all(text, "topology = mesh", "TOPOLOGY\t=\nMesh")) == converted(text));
}

TEST_CASE("what cannot be converted is refused with its line", "[import]") {
  CHECK_THROWS_WITH(converted("k = 4;\ntopology = cmesh;"), mentions("c:2: Weft has no topology"));
  CHECK_THROWS_WITH(converted("\ntraffic = taper64;"), mentions("c:2: Weft has no traffic"));
  CHECK_THROWS_WITH(converted("k = 4;\nn = 2"), mentions("c:2: this statement has no end"));
  CHECK_THROWS_WITH(converted("k = 4\nn = 2;"), mentions("c:1:"));
  CHECK_THROWS_WITH(converted("My network\ntopology = mesh;"), mentions("c:1:"));
  CHECK_THROWS_WITH(converted("k = 1 6;"), mentions("c:1:"));
  CHECK_THROWS_WITH(converted("k = four;"), mentions("c:1:"));
  CHECK_THROWS_WITH(converted("k = 99999; n = 9;"), mentions("out of range"));
  CHECK_THROWS_WITH(converted("k = 3; traffic = bitrev;"), mentions("in Weft, bitrev needs"));
}

TEST_CASE("a damaged configuration is converted or refused, and nothing else", "[import]") {
  unsigned refused = 0;
  for (unsigned seed = 0; seed < 500; ++seed) {
    std::mt19937 random{seed};
    std::string text = small_mesh;
    for (unsigned edits = 1 + seed % 3; edits > 0; --edits)
      text.replace(random() % text.size(), random() % 3, 1, "{}(),;=-.01\n x"[random() % 15]);
    CAPTURE(text);
    try {
      const std::string toml = converted(text);
      REQUIRE_THAT(toml, mentions("fabric = "));
    } catch (const InputError&) {
      ++refused;
    }
  }
  CHECK((refused > 50 && refused < 450));
}

}  // namespace
}  // namespace weft::test
