#include <algorithm>
#include <deque>
#include <functional>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/tb/scoreboard.h"

namespace weft::test {
namespace {

struct Flit {
  Endpoint sink;
  bool last;
  std::uint64_t user;
  std::uint64_t data;
};
using Flits = std::deque<Flit>;

/// A fabric that takes all of source 0's flits, lets `damage` edit them, and plays them out.
class DamagingEngine final : public Engine {
 public:
  DamagingEngine(std::size_t flits_sent, std::function<void(Flits&)> damage)
      : flits_to_come_(flits_sent), damage_(std::move(damage)) {}

  Traits traits() const override { return {32, true, false}; }
  const StreamPins& probe() override { throw std::logic_error("there is nothing inside"); }
  void clock() override {}

  void settle(EndpointPins& pins) override {
    StreamPins& in = pins.sources;
    StreamPins& out = pins.sinks;
    in.ready.set(0, true);
    out.valid.words[0] = 0;
    if (in.valid[0]) {
      flits_.push_back({in.route[0], in.last[0], in.user(0), *in.data_of(0)});
      if (--flits_to_come_ == 0) damage_(flits_);
    } else if (flits_to_come_ == 0 && !flits_.empty()) {
      const Flit& flit = flits_.front();
      out.valid.set(flit.sink, true);
      out.last.set(flit.sink, flit.last);
      out.set_user(flit.sink, flit.user);
      *out.data_of(flit.sink) = flit.data;
      flits_.pop_front();
    }
  }

 private:
  std::size_t flits_to_come_;
  std::function<void(Flits&)> damage_;
  Flits flits_;
};

/// Flits 0 to 2 and 3 to 5 are two packets to sink 1, and 6 to 8 are one to sink 2.
std::string verdict_on(const std::function<void(Flits&)>& damage) {
  const Settings settings =
      settings_of("omega:4 --send 0:1 --send 0:1 --send 0:2 --packet-flits 3");
  DamagingEngine engine{9, damage};
  const RunResult result = run(build_netlist(settings.fabric), engine, settings.workload);
  return result.failure ? name_of(result.failure->check) : "ok";
}

TEST_CASE("the scoreboard passes what is allowed", "[scoreboard]") {
  CHECK(verdict_on([](Flits&) {}) == "ok");
  CHECK(verdict_on([](Flits& f) { std::rotate(f.begin(), f.begin() + 6, f.end()); }) == "ok");
}

TEST_CASE("the scoreboard catches loss", "[scoreboard]") {
  CHECK(verdict_on([](Flits& f) { f.erase(f.begin(), f.begin() + 3); }) == "loss");
  CHECK(verdict_on([](Flits& f) { f.erase(f.begin() + 1); }) == "loss");
  CHECK(verdict_on([](Flits& f) { f.pop_back(); }) == "loss");
}

TEST_CASE("the scoreboard catches duplication even after the last packet", "[scoreboard]") {
  CHECK(verdict_on([](Flits& f) { f.push_front(f[0]); }) == "duplication");
  CHECK(verdict_on([](Flits& f) { f.insert(f.end(), {f[0], f[1], f[2]}); }) == "duplication");
  CHECK(verdict_on([](Flits& f) { f.push_back(f[0]); }) == "duplication");
  CHECK(verdict_on([](Flits& f) { f.insert(f.begin(), 70'000, Flit{f[0]}); }) == "duplication");
}

TEST_CASE("the scoreboard catches misdelivery and disorder", "[scoreboard]") {
  CHECK(verdict_on([](Flits& f) { f[6].sink = f[7].sink = f[8].sink = 3; }) == "misdelivery");
  CHECK(verdict_on([](Flits& f) { std::rotate(f.begin(), f.begin() + 3, f.end()); }) ==
        "reordering");
  CHECK(verdict_on([](Flits& f) { std::swap(f[2], f[3]); }) == "interleaving");
}

TEST_CASE("the scoreboard catches any flipped bit and flits out of order", "[scoreboard]") {
  const unsigned bit = GENERATE(range(0U, 32U));
  CHECK(verdict_on([&](Flits& f) { f[bit % 9].data ^= 1U << bit; }) == "corruption");
  CHECK(verdict_on([&](Flits& f) { f[2].user ^= 1ULL << (32 + bit); }) == "corruption");
  CHECK(verdict_on([](Flits& f) { std::swap(f[0], f[1]); }) == "corruption");
  CHECK(verdict_on([](Flits& f) { f[6].user = f[7].user = f[8].user = 99; }) == "corruption");
}

TEST_CASE("a fabric that swallows packets fails before memory runs out", "[scoreboard]") {
  Scoreboard scoreboard{build_netlist({"omega", 2}), /*tag_bits=*/12};
  for (Cycle cycle = 0; cycle < 4095; ++cycle) scoreboard.expect(cycle, 0, 1, 1);
  CHECK_THROWS_WITH(scoreboard.expect(4095, 0, 1, 1), mentions("id 0, created in cycle 0"));
}

}  // namespace
}  // namespace weft::test
