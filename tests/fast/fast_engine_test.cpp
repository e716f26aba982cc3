#include "weft/fast/fast_engine.h"

#include <algorithm>
#include <numeric>
#include <random>

#include "support/catch.h"
#include "support/program.h"
#include "support/random_fabric.h"
#include "support/runs.h"

namespace weft::test {
namespace {

/// The same hardware with its blocks listed in a random order, which no lane pattern fits.
Netlist shuffled(const Netlist& netlist, std::uint64_t seed) {
  std::vector<BlockId> new_id(netlist.blocks.size());
  std::iota(new_id.begin(), new_id.end(), 0);
  const auto first_link = new_id.begin() + netlist.switches;
  std::shuffle(new_id.begin(), first_link, std::mt19937_64{seed});
  std::shuffle(first_link, new_id.end(), std::mt19937_64{seed});
  Netlist result = netlist;
  for (BlockId id = 0; id < new_id.size(); ++id) result.blocks[new_id[id]] = netlist.blocks[id];
  for (Channel& channel : result.channels) {
    for (Terminal* end : {&channel.from, &channel.to}) {
      if (end->is_block()) end->id = new_id[end->id];
    }
  }
  return result;
}

TEST_CASE("every kernel gives the same run however the blocks fall into lanes", "[fast]") {
  const std::uint64_t seed = GENERATE(range(0, 60));
  const std::string fabric = random_hardware(seed, 7);
  const std::string words = fabric + random_traffic(seed, fabric);
  CAPTURE(words);
  const Settings settings = settings_of(words);
  const Netlist regular = build_netlist(settings.fabric);
  const Netlist irregular = shuffled(regular, seed);
  const RunResult expected = run(regular, *make_fast_engine(regular), settings.workload);
  REQUIRE_FALSE(expected.failure);
  REQUIRE(expected.packets_delivered == expected.packets_injected);

  for (const fast::InstructionSet* set : fast::usable_instruction_sets()) {
    for (const fast::Kernel& kernel : {set->narrow, set->wide}) {
      CAPTURE(set->name, kernel.lane_bytes);
      for (const Netlist* netlist : {&regular, &irregular}) {
        const RunResult result =
            run(*netlist, *make_fast_engine(*netlist, kernel), settings.workload);
        REQUIRE(result.digest == expected.digest);
      }
    }
  }
}

// The pin-level model has nothing of the schedule. Long bursts take the fabric from busy to quiet
// and back, and a hot spot leaves it full and still.
TEST_CASE("parts that sleep deliver and block as the SystemC model does", "[fast]") {
  const std::string words = GENERATE(
      "omega:512 --load 0.0005 --cycles 1500",
      "baseline:256,link-stages=3,depth=1 --load 0.003 --burst 9 --sink-stall 0.4 --cycles 600",
      "fly:256,depth=9,endpoint-stages=1 --traffic hotspot --load 0.05 --cycles 100",
      "benes:256 --load 0.004 --packet-flits 1,40 --sink-stall 0.5 --stall-cycles 90 --cycles 900");
  CAPTURE(words);
  const std::string command = "run " + words + " --warmup 0 --explain --engine ";
  json expected = weft_json(Scratch{}, command + "systemc");
  expected["engine"] = "fast";
  CHECK(weft_json(Scratch{}, command + "fast") == expected);
}

TEST_CASE("looking inside a fabric of routers does not change its run", "[fast]") {
  const std::string fabric = GENERATE(from_range(small_fabrics()));
  const std::string words = fabric + " --load 0.5 --packet-flits 1,6 --sink-stall 0.2 --cycles 500";
  CAPTURE(words);
  CHECK(simulate(words).digest == simulate(words + " --explain true").digest);
}

TEST_CASE("a fabric with more packets than 32-bit lanes can tag gets wide lanes", "[fast]") {
  const Netlist netlist = build_netlist({"omega", 8192});
  CHECK(make_fast_engine(netlist)->traits().tag_bits == 32);
  CHECK_THROWS(make_fast_engine(netlist, fast::usable_instruction_sets().front()->narrow));
  const RunResult result = simulate("omega:8192 --load 1 --packet-flits 1 --warmup 0 --cycles 120");
  CHECK(result.status() == Status::Saturated);
  CHECK(result.packets_delivered == result.packets_injected);
}

TEST_CASE("tags that wrap around still tell packets apart", "[fast]") {
  // 11 route bits leave 19 for the tag.
  const RunResult result = simulate("omega:2048 --load 0.3 --packet-flits 1 --cycles 2000");
  CHECK(result.status() == Status::Ok);
  CHECK(result.packets_delivered > 3 << 19);
}

}  // namespace
}  // namespace weft::test
