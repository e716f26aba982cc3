#include "support/block_bench.h"
#include "support/catch.h"

namespace weft::test {
namespace {

TEMPLATE_TEST_CASE("a link delays by its stages at full rate", "[link]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, BlockType::link(3)};
  bench.send(0, "aaAB.cC", 0b101);
  bench.run(11);
  CHECK(bench.offered(0) == "...aaAB.cC.");
  CHECK(bench.refused(0) == "...........");
  CHECK(bench.last_route(0) == 0b101);
}

TEMPLATE_TEST_CASE("a stalled stage holds two flits and resumes with no gap", "[link]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, BlockType::link(1)};
  bench.send(0, "ABCD");
  bench.stall(0, "####");
  bench.run(9);
  CHECK(bench.refused(0) == "..###....");
  CHECK(bench.offered(0) == ".AAAABCD.");
}

TEST_CASE("the RTL link of 0 stages is a wire", "[link]") {
  BlockBench bench{Rtl{}, BlockType::link(0)};
  bench.send(0, "aAB");
  bench.stall(0, ".##");
  bench.run(6);
  CHECK(bench.offered(0) == "aAAAB.");
  CHECK(bench.refused(0) == ".##...");
}

}  // namespace
}  // namespace weft::test
