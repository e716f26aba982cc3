#include <map>

#include "support/catch.h"
#include "support/platform.h"
#include "support/runs.h"
#include "support/scratch.h"

namespace weft::test {
namespace {

using Platforms = std::vector<std::unique_ptr<MemoryPlatform>>;

/// When each packet of a directed test arrives, by sink, under the ordinary testbench.
class Arrivals final : public RunObserver {
 public:
  Arrivals(Settings settings, const std::vector<Send>& sends, std::uint32_t flits) {
    settings.workload.sends = sends;
    settings.workload.packet_lengths = {{flits}};
    settings.engine = settings.design.empty() ? EngineKind::Fast : EngineKind::Rtl;
    const Simulation simulation{settings};
    RunOptions options;
    options.observer = this;
    run(simulation.netlist(), *simulation.make_engine({}), settings.workload, options);
  }

  void attach(Testbench& bench) override {
    bench.on_arrival([this](const Packet& packet, Cycle cycle) {
      at_sink[packet.destination].push_back(cycle);
      replies.push_back({packet.destination, packet.source, cycle + 1});
    });
  }
  void finish(const Testbench& /*bench*/, RunResult& /*result*/) override {}

  std::map<Endpoint, std::vector<Cycle>> at_sink;
  std::vector<Send> replies;
};

/// Two bursts of 4-flit writes, with a long silence between.
std::vector<Send> script_writes(MemoryPlatform& platform) {
  const Endpoint endpoints = platform.fabric.endpoints();
  Random random{endpoints, 0};
  std::vector<Send> sends;
  for (Endpoint source = 0; source < endpoints; ++source) {
    platform.initiators[source].style = Initiator::Style::Prompt;
    for (Cycle count = 0, cycle = 0; count < 16; ++count) {
      cycle += count == 8 ? 3001 : random.below(6);
      sends.push_back({source, random.below(endpoints), cycle});
      platform.initiators[source].script.push_back(
          {tlm::TLM_WRITE_COMMAND, sends.back().destination * memory_span, Bytes(12), cycle});
    }
  }
  return sends;
}

void require_pin_level_timing(const std::vector<std::string>& fabrics) {
  Platforms platforms;
  std::vector<std::vector<Send>> sends;
  sends.reserve(fabrics.size());
  for (const std::string& words : fabrics)
    sends.push_back(script_writes(*platforms.emplace_back(make_platform(words, Timing::Accurate))));
  sc_core::sc_start();
  for (std::size_t index = 0; index < fabrics.size(); ++index) {
    CAPTURE(fabrics[index]);
    const MemoryPlatform& platform = *platforms[index];
    platform.require_finished();
    const Settings settings = settings_of(fabrics[index]);
    const Arrivals requests{settings, sends[index], 1 + 12 * 8 / settings.fabric.data_bits};
    const Arrivals responses{settings, requests.replies, 1};
    // What arrives in a cycle is passed on as that ends.
    std::map<Endpoint, std::vector<Cycle>> served;
    std::map<Endpoint, std::vector<Cycle>> answered;
    for (Endpoint at = 0; at < platform.fabric.endpoints(); ++at) {
      for (const Memory::Visit& visit : platform.memories[at].visits)
        served[at].push_back(visit.cycle - 1);
      for (const Access& access : platform.initiators[at].script)
        answered[at].push_back(access.ended - 1);
      std::sort(answered[at].begin(), answered[at].end());
    }
    CHECK(served == requests.at_sink);
    CHECK(answered == responses.at_sink);
  }
}

TEST_CASE("accurate timing is the pin-level fabric's on every family and engine", "[tlm]") {
  std::vector<std::string> fabrics;
  for (const std::string& fabric : small_fabrics()) {
    // An FNN's lanes work side by side, and a socket passes one transaction at a time.
    if (!contains(fabric, "width") && !contains(fabric, "fnn")) fabrics.push_back(fabric);
  }
  for (const char* fabric :
       {"omega:8,depth=1", "ring:7,link-stages=2,vcs=3", "tdm-bus:3", "mesh:2x2"})
    fabrics.push_back(std::string{fabric} + " --engine systemc");
  fabrics.insert(fabrics.end(), {"omega:8 --engine rtl", "omega:8 --engine cosim"});
  require_pin_level_timing(fabrics);
}

TEST_CASE("accurate timing is the pin-level fabric's with a user's switch in it", "[tlm]") {
  const Scratch scratch;
  scratch.copy_examples();
  const std::string design = " --out " + (scratch / "out").string() + " --design ";
  require_pin_level_timing(
      {"omega:8" + design + (scratch / "watched.toml").string(),
       "omega:4 --engine systemc --at stage:1" + design + (scratch / "watched.toml").string(),
       "mesh:3x2" + design + (scratch / "credits.toml").string()});
}

TEST_CASE("a slow target holds its initiator back, and an idle fabric schedules nothing", "[tlm]") {
  const auto platform = make_platform("omega:4", Timing::Accurate);
  platform->memories[2].busy_cycles = 1000;
  Initiator& initiator = platform->initiators[1];
  initiator.style = Initiator::Style::Prompt;
  initiator.script.assign(10, {tlm::TLM_WRITE_COMMAND, 2 * memory_span, Bytes(12)});
  initiator.script.push_back({tlm::TLM_READ_COMMAND, 0, Bytes(4), 1'000'000'000});
  sc_core::sc_start(ns(900));
  // One is at the target, one fills each of two buffers, and one is on offer.
  CHECK(initiator.script[3].began < 900);
  CHECK(initiator.script[4].began == never);

  sc_core::sc_start(ns(20'000));
  CHECK(initiator.script[9].ended > 10'000);
  CHECK(cycle_now(sc_core::sc_time_to_pending_activity()) == 1'000'000'000);
  sc_core::sc_start();
  CHECK(initiator.script.back().ended == 1'000'000'000 + (2 + 1) + (2 + 2));
  CHECK_FALSE(sc_core::sc_pending_activity());
}

TEST_CASE("loose timing is exact at zero load", "[tlm]") {
  const Scratch scratch;
  scratch.copy_examples();
  std::vector<std::string> fabrics = small_fabrics();
  fabrics.insert(fabrics.end(), {"omega:8,depth=1", "linear:4,depth=2,link-stages=3",
                                 "omega:4 --design " + (scratch / "beat_crossbar.sv").string()});
  Platforms platforms;
  for (const std::string& fabric : fabrics) {
    for (const Timing timing : {Timing::Accurate, Timing::Loose}) {
      MemoryPlatform& platform = *platforms.emplace_back(make_platform(fabric, timing));
      Random random{platforms.size() / 2 + platforms.size() % 2, 0};
      for (Cycle turn = 0; turn < 40; ++turn) {
        const Endpoint source = random.below(platform.fabric.endpoints());
        const Endpoint target = random.below(platform.fabric.endpoints());
        platform.memories[target].busy_cycles = target % 3;
        platform.initiators[source].style =
            source % 2 == 0 ? Initiator::Style::Decoupled : Initiator::Style::Prompt;
        platform.initiators[source].script.push_back(
            {random.chance(0.5) ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
             target * memory_span, Bytes(turn == 39 ? 20'000 : 1 + random.below(70)),
             1000 * turn + random.below(9)});
      }
    }
  }
  sc_core::sc_start();
  const auto ends_on = [](const MemoryPlatform& platform) {
    std::vector<Cycle> ends;
    for (const Initiator& initiator : platform.initiators) {
      for (const Access& access : initiator.script) ends.push_back(access.ended);
    }
    return ends;
  };
  for (std::size_t index = 0; index < fabrics.size(); ++index) {
    CAPTURE(fabrics[index]);
    CHECK(ends_on(*platforms[2 * index + 1]) == ends_on(*platforms[2 * index]));
  }
}

TEST_CASE("loose timing estimates contention, and an initiator alone meets none", "[tlm]") {
  tlm::tlm_global_quantum::instance().set(ns(100));
  const auto busy = [](Timing timing, Endpoint initiators, Endpoint targets) {
    auto platform = make_platform("omega:16", timing);
    Random random{1, 0};
    for (Endpoint at = 0; at < initiators; ++at) {
      platform->initiators[at].style = Initiator::Style::Decoupled;
      for (int count = 0; count < 600; ++count) {
        platform->initiators[at].script.push_back(
            {tlm::TLM_READ_COMMAND, random.below(targets) * memory_span, Bytes(32)});
      }
    }
    return platform;
  };
  const auto alone = busy(Timing::Loose, 1, 16);
  const std::array uniform{busy(Timing::Accurate, 16, 16), busy(Timing::Loose, 16, 16)};
  const std::array hot{busy(Timing::Accurate, 16, 1), busy(Timing::Loose, 16, 1)};
  sc_core::sc_start();
  const auto mean_cycles = [](const MemoryPlatform& platform) {
    return static_cast<double>(platform.initiators[0].script.back().ended) / 600;
  };
  constexpr double idle_cycles = (4 + 1) + (4 + 9);
  CHECK(mean_cycles(*alone) == idle_cycles);
  CHECK(mean_cycles(*uniform[1]) - idle_cycles ==
        Approx(mean_cycles(*uniform[0]) - idle_cycles).epsilon(0.35));
  CHECK(mean_cycles(*hot[1]) == Approx(mean_cycles(*hot[0])).epsilon(0.2));
}

TEST_CASE("a burst, a light load or one long delay does not mislead the estimate", "[tlm]") {
  const auto make = [](Timing timing, int reads, unsigned gap_cycles, Cycle slow_cycles) {
    auto platform = make_platform("omega:8", timing);
    Random random{1, 0};
    platform->memories[7].busy_cycles = slow_cycles;
    platform->initiators[7].script.push_back(
        {tlm::TLM_READ_COMMAND, 7 * memory_span, Bytes(4), 500});
    for (Endpoint at = 0; at < 4; ++at) {
      for (Cycle cycle = 0;
           platform->initiators[at].script.size() < static_cast<std::size_t>(reads);
           cycle += random.below(2 * gap_cycles + 1))
        platform->initiators[at].script.push_back({tlm::TLM_READ_COMMAND, 0, Bytes(64), cycle});
    }
    return platform;
  };
  Platforms platforms;
  for (const auto& [reads, gap_cycles, slow_cycles] :
       {std::tuple{1, 0U, 0}, {500, 800U, 0}, {500, 200U, 1'000'000}}) {
    for (const Timing timing : {Timing::Accurate, Timing::Loose})
      platforms.push_back(make(timing, reads, gap_cycles, slow_cycles));
  }
  sc_core::sc_start();
  const auto latencies_on = [](const MemoryPlatform& platform) {
    Histogram cycles;
    for (Endpoint at = 0; at < 4; ++at) {
      for (const Access& access : platform.initiators[at].script)
        cycles.add(access.ended - access.began);
    }
    return cycles;
  };
  for (std::size_t index = 0; index < platforms.size(); index += 2) {
    CAPTURE(index);
    const Histogram exact = latencies_on(*platforms[index]);
    const Histogram estimate = latencies_on(*platforms[index + 1]);
    CHECK(estimate.mean() == Approx(exact.mean()).epsilon(index == 0 ? 0.55 : 0.1));
    CHECK(estimate.max() <= exact.max());
  }
}

}  // namespace
}  // namespace weft::test
