#include "support/block_bench.h"
#include "support/catch.h"
#include "support/runs.h"

// The router, between its two adapters, and the bus.
namespace weft::test {
namespace {

FabricSpec fabric(const std::string& spec) { return settings_of(spec).fabric; }

TEMPLATE_TEST_CASE("a router serves whole packets in turn with no idle cycle", "[router]", Fast,
                   Model, Rtl) {
  BlockBench bench{TestType{}, fabric("crossbar:3")};
  bench.send_to(0, "aAB", 1);
  bench.send_to(1, "mmM", 1);
  bench.send_to(2, "XY", 1);
  bench.run(10);
  CHECK(bench.offered(1) == ".aAmmMXBY.");
}

TEMPLATE_TEST_CASE("a router's output stays locked through a gap", "[router]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, fabric("crossbar:3")};
  bench.send_to(0, "a..A", 2);
  bench.send_to(1, "X", 2);
  bench.send_to(2, "mM", 0);
  bench.run(7);
  CHECK(bench.offered(2) == ".a..AX.");
  CHECK(bench.offered(0) == ".mM....");
}

TEMPLATE_TEST_CASE("credits hold flits back from a stalled sink", "[router]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, fabric("crossbar:3")};
  bench.send_to(0, "ABCDE", 1);
  bench.send_to(0, "X", 2);
  bench.stall(1, "########");
  bench.run(14);
  // The adapter takes four flits. The fifth, and X behind it, wait for the first credit.
  CHECK(bench.offered(1) == ".AAAAAAAABCDE.");
  CHECK(bench.offered(2) == "..........X...");
}

TEMPLATE_TEST_CASE("a credit loop takes 2 cycles and 2 for each stage", "[router]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, fabric("linear:2,link-stages=2,depth=4")};
  bench.send_to(0, "aaaaaaaaA", 1);
  bench.run(18);
  CHECK(bench.offered(1) == "....aaaa..aaaa..A.");
}

TEMPLATE_TEST_CASE("a bus carries one packet at a time whatever its output", "[bus]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, fabric("bus:3")};
  bench.send_to(0, "a.AB", 1);
  bench.send_to(2, "xX", 0);
  bench.stall(0, "#####");
  bench.run(9);
  CHECK(bench.offered(1) == ".a.A...B.");
  CHECK(bench.offered(0) == "....xxX..");
}

TEMPLATE_TEST_CASE("a time-division bus keeps each turn for its input", "[bus]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, fabric("tdm-bus:3,depth=2")};
  bench.send_to(1, "aA", 0);
  bench.send_to(2, "X", 0);
  bench.send_to(0, "M", 2);
  bench.run(7);
  CHECK(bench.offered(0) == ".a..AX.");
  CHECK(bench.offered(2) == "...M...");
}

}  // namespace
}  // namespace weft::test
