#include "support/block_bench.h"
#include "support/catch.h"

namespace weft::test {
namespace {

/// Nodes 0 - 1 - 2 in a line. Stream 3 * lane + node is a lane, and node 1 has both of its NICs.
FabricSpec line_of_three() { return FabricSpec{FnnWiring{3, 2, 2, {{0, 1}, {1, 2}}, true, {}}}; }

TEMPLATE_TEST_CASE("an FNN interface moves a flit on every lane at once", "[fnn]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, line_of_three()};
  bench.send_to(1, "aaA", 0);
  bench.send_to(4, "bbB", 2);
  bench.send_to(0, "xxX", 1);
  bench.send_to(2, "yyY", 1);
  bench.run(7);
  CHECK(bench.offered(0) == "...aaA.");
  CHECK(bench.offered(2) == "...bbB.");
  CHECK(bench.offered(1) == "...xxX.");
  CHECK(bench.offered(4) == "...yyY.");
}

TEMPLATE_TEST_CASE("an FNN interface routes by its table from any lane and relays", "[fnn]", Fast,
                   Model, Rtl) {
  BlockBench bench{TestType{}, line_of_three()};
  bench.send_to(4, "aA", 0);
  bench.send_to(3, "xX", 2);
  bench.run(8);
  CHECK(bench.offered(0) == "...aA...");
  CHECK(bench.offered(2) == ".....xX.");
  CHECK(bench.offered(1) + bench.offered(4) == std::string(16, '.'));
}

}  // namespace
}  // namespace weft::test
