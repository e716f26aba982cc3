#include <cstdlib>

#include "support/catch.h"
#include "support/program.h"
#include "support/random_fabric.h"
#include "support/runs.h"

namespace weft::test {
namespace {

void require_engines_agree(const std::string& fabric, std::uint64_t number,
                           unsigned workloads = 4) {
  const Scratch scratch;
  for (std::uint64_t seed = workloads * number; seed < workloads * (number + 1); ++seed) {
    // One in four goes far past saturation.
    const std::string words = fabric + random_traffic(seed, fabric) +
                              (starts_with(fabric, "afn") ? "" : " --explain") +
                              (seed % 4 == 0 ? " --load 1 --sink-stall 0.3" : "");
    CAPTURE(words);
    json expected = weft_json(scratch, "run " + words);
    REQUIRE(expected["packets_delivered"] == expected["packets_injected"]);
    for (const char* engine : {"systemc", "rtl", "cosim"}) {
      expected["engine"] = engine;
      REQUIRE(weft_json(scratch, "run " + words + " --engine " + engine) == expected);
    }
  }
}

TEST_CASE("all engines agree on random fabrics of 2x2 switches", "[engines]") {
  const std::uint64_t seed = GENERATE(range(0, 14));
  require_engines_agree(random_hardware(seed, 5), seed);
}

TEST_CASE("all engines agree on every family", "[engines]") {
  const std::size_t index = GENERATE(range(std::size_t{0}, small_fabrics().size()));
  require_engines_agree(small_fabrics()[index], index);
}

TEST_CASE("all engines agree at the router's limits", "[engines]") {
  const std::string fabric = GENERATE("crossbar:64,width=8", "ring:5,vcs=16,depth=64,width=512",
                                      "mesh:2x3,depth=1,link-stages=3,vcs=3", "bus:64,depth=1");
  require_engines_agree(fabric, 1);
}

TEST_CASE("random fabrics of every family lose nothing on the fast engine", "[engines]") {
  const Scratch scratch;
  const std::uint64_t seed = GENERATE(range(0, 104));
  const std::string fabric = random_fabric(seed, scratch);
  CAPTURE(fabric);
  const json result = weft_json(scratch, "run " + fabric + random_traffic(seed, fabric));
  CHECK(result["packets_delivered"] == result["packets_injected"]);
}

// scripts/soak runs this, for one seed after another.
TEST_CASE("all engines agree on a random fabric", "[.][soak]") {
  const char* const given = std::getenv("WEFT_SOAK_SEED");
  const std::uint64_t seed = given == nullptr ? 0 : parse_count(given);
  const Scratch folder;
  require_engines_agree(random_fabric(seed, folder), seed, 10);
}

}  // namespace
}  // namespace weft::test
