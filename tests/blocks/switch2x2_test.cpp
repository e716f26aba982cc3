#include "support/block_bench.h"
#include "support/catch.h"

namespace weft::test {
namespace {

constexpr Route up = 0b011;
constexpr Route down = 0b101;

BlockType switch_of(unsigned depth, Arbitration arbitration = Arbitration::RoundRobin) {
  return BlockType::switch2x2(depth, arbitration);
}

TEMPLATE_TEST_CASE("a switch steers by the top bit and strips it", "[switch]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, switch_of(4)};
  bench.send(0, "aaA", down);
  bench.send(1, "bB", up);
  bench.run(5);
  CHECK(bench.offered(0) == ".bB..");
  CHECK(bench.offered(1) == ".aaA.");
  CHECK(bench.last_route(0) == 0b110);
  CHECK(bench.last_route(1) == 0b010);
}

TEMPLATE_TEST_CASE("round robin alternates whole packets with no idle cycle", "[switch]", Fast,
                   Model, Rtl) {
  BlockBench bench{TestType{}, switch_of(2)};
  bench.send(0, "aAbBC", up);
  bench.send(1, "xxXYZ", up);
  bench.run(12);
  CHECK(bench.offered(0) == ".aAxxXbBYCZ.");
}

TEMPLATE_TEST_CASE("fixed priority serves input 0 first but never cuts a packet", "[switch]", Fast,
                   Model, Rtl) {
  BlockBench bench{TestType{}, switch_of(2, Arbitration::FixedPriority)};
  bench.send(0, ".aAbB", up);
  bench.send(1, "xxXY", up);
  bench.run(10);
  CHECK(bench.offered(0) == ".xxXaAbBY.");
}

TEMPLATE_TEST_CASE("an output stays locked through a gap in its packet", "[switch]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, switch_of(4)};
  bench.send(0, "a..A", down);
  bench.send(1, "X", down);
  bench.run(7);
  CHECK(bench.offered(1) == ".a..AX.");
}

TEMPLATE_TEST_CASE("an offered flit stays when a favoured rival comes", "[switch]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, switch_of(4)};
  bench.send(0, ".A", up);
  bench.send(1, "X", up);
  bench.stall(0, "####");
  bench.run(7);
  CHECK(bench.offered(0) == ".XXXXA.");
}

TEMPLATE_TEST_CASE("a full input refuses and blocks the packet behind", "[switch]", Fast, Model,
                   Rtl) {
  BlockBench bench{TestType{}, switch_of(3)};
  bench.send(0, "AB", up);
  bench.send(0, "CD", down);
  bench.stall(0, "#####");
  bench.run(10);
  CHECK(bench.refused(0) == "...###....");
  CHECK(bench.offered(0) == ".AAAAAB...");
  CHECK(bench.offered(1) == ".......CD.");
}

TEMPLATE_TEST_CASE("depth 1 runs at half rate", "[switch]", Fast, Model, Rtl) {
  BlockBench bench{TestType{}, switch_of(1)};
  bench.send(0, "aaA", up);
  bench.run(7);
  CHECK(bench.offered(0) == ".a.a.A.");
}

TEMPLATE_TEST_CASE("a switch that has long been idle takes the next flit at once", "[switch]", Fast,
                   Model, Rtl) {
  BlockBench bench{TestType{}, switch_of(4)};
  std::string flits;
  for (unsigned gap = 12; gap < 24; ++gap) flits += "A" + std::string(gap, '.');
  bench.send(1, flits, up);
  bench.run(static_cast<unsigned>(flits.size()) + 1);
  CHECK(bench.offered(0) == "." + flits);
}

}  // namespace
}  // namespace weft::test
