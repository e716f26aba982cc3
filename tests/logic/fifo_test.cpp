#include "weft/logic/fifo.h"

#include <deque>
#include <random>
#include <vector>

#include "support/catch.h"

namespace weft::logic {
namespace {

TEST_CASE("the shift-register FIFO behaves as a bounded queue", "[logic]") {
  const unsigned depth = GENERATE(1U, 2U, 3U, 7U, 8U, 9U, 16U, 17U, 40U);
  CAPTURE(depth);
  std::mt19937 random{depth};
  std::vector<std::uint64_t> slots(depth);
  Fifo<std::uint64_t> fifo{slots.data(), depth};
  std::deque<std::uint64_t> expected;
  const FlitLayout<std::uint64_t> layout{4};

  for (std::uint64_t cycle = 0; cycle < 2000; ++cycle) {
    REQUIRE(fifo.head() == (expected.empty() ? 0 : expected.front()));
    REQUIRE(any(fifo.full()) == (expected.size() == depth));
    const bool is_filling = cycle / 200 % 2 == 0;
    const bool offers = random() % 4 < (is_filling ? 3U : 1U);
    const bool pops = !expected.empty() && random() % 4 < (is_filling ? 1U : 3U);
    const std::uint64_t flit = offers ? layout.pack(cycle % 16, cycle, cycle % 3 == 0) : 0;
    fifo.next(flit, flag_of(pops));
    if (offers && expected.size() < depth) expected.push_back(flit);
    if (pops) expected.pop_front();
  }
}

}  // namespace
}  // namespace weft::logic
