#include <fmt/ranges.h>

#include <map>

#include "support/catch.h"
#include "support/random_fabric.h"
#include "support/runs.h"
#include "weft/fast/fast_engine.h"
#include "weft/tb/testbench.h"
#include "weft/topology/route.h"

namespace weft::test {
namespace {

std::vector<std::string> waits_in(const std::string& words) {
  const Netlist netlist = build_netlist(settings_of(words).fabric);
  const RunResult result = simulate(words);
  std::vector<std::string> lines;
  for (const BlockingEvent& event : result.blocking.value().longest) {
    lines.push_back(std::string{name_of(event.wait.cause)} + ", " + describe(event, netlist));
  }
  return lines;
}

using Lines = std::vector<std::string>;

TEST_CASE("a conflict of single flits is a lost arbitration", "[blocking]") {
  CHECK(waits_in("omega:2 --send 0:1 --send 1:1 --packet-flits 1") ==
        Lines{"lost_arbitration, cycle 1: packet 1→1 waits 1 cycle at stage 0 switch 0: "
              "output 1 goes to packet 0→1"});
}

TEST_CASE("a packet behind a blocked one waits at its source and in the buffer", "[blocking]") {
  CHECK(waits_in("omega:2 --send 0:1 --send 1:1 --send 1:0 --packet-flits 3") ==
        Lines{"source_queue, cycle 0: packet 1→0 waits 3 cycles at source 1: "
              "it is queued behind packet 1→1",
              "output_held, cycle 1: packet 1→1 waits 3 cycles at stage 0 switch 0: "
              "output 1 is held by packet 0→1",
              "behind_head, cycle 4: packet 1→0 waits 3 cycles at stage 0 switch 0: "
              "it is queued for output 0 behind packet 1→1; "
              "the root is stage 0 switch 0 output 1, to sink 1"});
}

TEST_CASE("back-pressure names the packet that heads the full buffer", "[blocking]") {
  // 0→0 holds the last switch's output, 1→0 fills a buffer behind it, and 3→1 needs that buffer.
  CHECK_THAT(waits_in("omega:4 --send 0:0 --send 1:0 --send 3:1@4"),
             VectorContains(std::string{
                 "downstream_full, cycle 5: packet 3→1 waits 2 cycles at stage 0 switch 1: "
                 "output 0 leads to a full buffer, headed by packet 1→0; "
                 "the root is stage 1 switch 0 output 0, to sink 0"}));
}

TEST_CASE("late flits and stalled sinks are waits too", "[blocking]") {
  CHECK(waits_in("omega:2,depth=1 --send 0:1 --packet-flits 2") ==
        Lines{"flit_gap, cycle 2: packet 0→1 waits 1 cycle at stage 0 switch 0: "
              "its next flit is late to output 1"});
  CHECK_THAT(waits_in("omega:2 --send 0:1 --packet-flits 1 --sink-stall 0.999").at(0),
             StartsWith("sink_stall, cycle 1:") && EndsWith("sink 1, which stalls"));
}

TEST_CASE("routers and buses have causes of their own", "[blocking]") {
  CHECK(waits_in("linear:3,vcs=1 --send 0:2 --send 1:2") ==
        Lines{"output_held, cycle 2: packet 0→2 waits 3 cycles at switch 1: "
              "output 1 is held by packet 1→2"});
  CHECK(waits_in("bus:4 --send 1:0 --send 2:3") ==
        Lines{"output_held, cycle 1: packet 2→3 waits 4 cycles at switch 0: "
              "the bus is held by packet 1→0"});
  CHECK(waits_in("tdm-bus:4 --send 3:0 --packet-flits 1") ==
        Lines{"slot_wait, cycle 1: packet 3→0 waits 2 cycles at switch 0: "
              "it waits for its turn on the bus"});
  // Both packets have the dateline ahead, and so need the same one of the two VCs.
  CHECK_THAT(waits_in("ring:8 --send 5:0 --send 6:1").at(0),
             StartsWith("no_vc, cycle 2: packet 5→0 waits 3 cycles at switch 6"));
}

/// Notes each arrival as the scoreboard sees it, and each event of a monitor.
class Onlooker final : public RunObserver {
 public:
  Onlooker(const Netlist& netlist, Engine& engine, const GuestView* guests)
      : netlist_(netlist), engine_(engine), guests_(guests) {}

  void attach(Testbench& bench) override {
    monitor_ = make_monitor(netlist_, bench.packets(), guests_);
    engine_.expect_probes(guests_ == nullptr ? Probing::Flits : Probing::AllPins);
    bench.observe_with([this](Cycle cycle) {
      const Sightings& seen = monitor_->observe(cycle, engine_.probe());
      for (const BlockingEvent& event : seen.events) events[event.packet.id].push_back(event);
      for (const Delivery& one : seen.deliveries) zero_load[one.packet.id] = one.zero_load_cycles;
    });
    bench.on_arrival(
        [this](const Packet& packet, Cycle cycle) { arrivals.emplace_back(packet, cycle); });
  }
  void finish(const Testbench& /*bench*/, RunResult& /*result*/) override {}

  std::vector<std::pair<Packet, Cycle>> arrivals;
  std::map<PacketId, std::vector<BlockingEvent>> events;
  std::map<PacketId, Cycle> zero_load;

 private:
  const Netlist& netlist_;
  Engine& engine_;
  const GuestView* guests_;
  std::unique_ptr<BlockingMonitor> monitor_;
};

/// With this, the monitor infers the waits of Weft's own blocks as it would a user's.
struct NoGuests final : GuestView {
  Traits traits() const override { return {}; }
  Cycle idle_cycles(ChannelId /*in*/, ChannelId /*out*/, std::uint32_t /*flits*/) const override {
    throw std::logic_error("there is no guest");
  }
  PairPins watched(BlockId /*guest*/, std::size_t /*pair*/) const override {
    throw std::logic_error("there is no guest");
  }
};

struct Watched {
  Watched(const std::string& words, const GuestView* guests)
      : settings(settings_of(words)),
        netlist(build_netlist(settings.fabric)),
        engine(make_fast_engine(netlist)),
        seen(netlist, *engine, guests) {
    RunOptions options;
    options.observer = &seen;
    REQUIRE_FALSE(run(netlist, *engine, settings.workload, options).failure);
  }

  Settings settings;
  Netlist netlist;
  std::unique_ptr<Engine> engine;
  Onlooker seen;
};

TEST_CASE("each packet's zero-load latency and waits add up to its latency", "[blocking]") {
  const std::uint64_t seed = GENERATE(range(0, 200));
  const std::string fabric =
      seed < 50 ? random_hardware(seed, 4) : small_fabrics()[seed % small_fabrics().size()];
  const std::string words = fabric + random_traffic(seed, fabric);
  const NoGuests no_guests;
  const bool infers = seed / 25 % 4 == 1 || seed / 25 == 2;
  CAPTURE(words, infers);
  Watched run{words, infers ? &no_guests : nullptr};
  const FabricSpec& spec = run.settings.fabric;
  for (const auto& [packet, arrived] : run.seen.arrivals) {
    const Cycle hops = Tracer{run.netlist}.path(packet.source, packet.destination).size();
    const Cycle zero_load =
        hops + (hops - 1) * spec.link_stages + 2 * spec.endpoint_stages + packet.flits - 1;
    Cycle waited = 0;
    Cycle free_from = packet.created;
    bool are_sound = true;
    for (const BlockingEvent& event : run.seen.events[packet.id]) {
      are_sound &= event.cycle >= free_from && event.wait.by.id != packet.id &&
                   (infers || event.wait.cause != Cause::Unknown);
      free_from = event.cycle + event.cycles;
      waited += event.cycles;
    }
    if (are_sound && zero_load + waited == arrived - packet.created &&
        run.seen.zero_load[packet.id] == zero_load)
      continue;
    FAIL("packet " << packet.id << " waited " << waited << " of " << arrived - packet.created);
  }
  CHECK(run.seen.zero_load.size() == run.seen.arrivals.size());
}

TEST_CASE("waits inferred from the pins of a switch with FIFOs are the exact ones", "[blocking]") {
  const std::uint64_t seed = GENERATE(range(0, 20));
  const std::string fabric = random_hardware(seed, 4);
  const std::string words = fabric + random_traffic(seed, fabric);
  CAPTURE(words);
  const auto events_of = [&](const GuestView* guests) {
    std::vector<std::tuple<PacketId, Cycle, Cycle, std::string_view, PacketId, ChannelId>> all;
    const Watched run{words, guests};
    for (const auto& [id, events] : run.seen.events) {
      for (const BlockingEvent& event : events)
        all.emplace_back(id, event.cycle, event.cycles, name_of(event.wait.cause), event.wait.by.id,
                         event.exit);
    }
    return all;
  };
  const NoGuests no_guests;
  const auto inferred = events_of(&no_guests);
  const auto exact = events_of(nullptr);
  const auto [one, other] =
      std::mismatch(inferred.begin(), inferred.end(), exact.begin(), exact.end());
  const auto shown = [](auto at, auto end) { return at == end ? "" : fmt::format("{}", *at); };
  CHECK(shown(one, inferred.end()) == shown(other, exact.end()));
}

TEST_CASE("back-pressure is followed to its root however far away that is", "[blocking]") {
  // The long packet holds the last output. Behind it, each of the others fills the line further.
  const Lines lines = waits_in(
      "linear:6,vcs=1 --packet-flits 40 --send 5:5 --send 2:5 --send 1:3@20 --send 0:2@30");
  CHECK_THAT(lines, VectorContains(
                        std::string{"output_held, cycle 4: packet 2→5 waits 37 cycles at switch 5: "
                                    "output 0 is held by packet 5→5"}));
  const RunResult stalled = simulate(
      "linear:6,vcs=1 --packet-flits 40 --send 2:5 --send 1:3 --send 0:2 --sink-stall 0.9");
  const Netlist netlist = build_netlist(settings_of("linear:6,vcs=1").fabric);
  const std::vector<BlockingEvent>& events = stalled.blocking.value().longest;
  const auto of_second = std::find_if(events.begin(), events.end(), [](const BlockingEvent& event) {
    return event.packet.source == 1;
  });
  REQUIRE(of_second != events.end());
  CHECK(describe(output_behind(of_second->root.channel, netlist).value(), netlist) ==
        "switch 5 output 0, to sink 5");
}

TEST_CASE("only the longest waits are kept", "[blocking]") {
  const Settings settings = settings_of("omega:16 --load 0.4 --cycles 2000");
  const Netlist netlist = build_netlist(settings.fabric);
  const auto lengths_of_longest = [&](std::size_t kept) {
    RunOptions options;
    options.analysis.lists = true;
    options.analysis.events_kept = kept;
    const RunResult result = run(netlist, *make_fast_engine(netlist), settings.workload, options);
    std::vector<Cycle> lengths;
    for (const BlockingEvent& event : result.blocking->longest) lengths.push_back(event.cycles);
    return lengths;
  };
  std::vector<Cycle> all = lengths_of_longest(1'000'000);
  REQUIRE(all.size() > 1000);
  std::sort(all.rbegin(), all.rend());
  all.resize(100);
  CHECK(lengths_of_longest(100) == all);
}

}  // namespace
}  // namespace weft::test
