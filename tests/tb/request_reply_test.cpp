#include "support/program.h"
#include "support/runs.h"

namespace weft::test {
namespace {

TEST_CASE("a round trip is both latencies and the bank's time", "[replies]") {
  const RunResult result = simulate(
      "omega:8 --send 1:6 --outstanding 1 --packet-flits 2 --reply-flits 5 --service-cycles 7");
  CHECK(result.packets_delivered == 2);
  CHECK(result.round_trip.value().max == (3 + 1) + 7 + (3 + 4));
}

TEST_CASE("a processor at its cap asks again the cycle after a reply", "[replies]") {
  const auto last_cycle = [](const std::string& cap) {
    return simulate(
               "omega:8 --send 1:6 --send 1:5 --send 1:4 --packet-flits 1 --reply-flits 1 "
               "--outstanding " +
               cap)
        .cycles;
  };
  constexpr Cycle round_trip = 3 + 1 + 3;
  CHECK(last_cycle("1") - last_cycle("3") == 2 * (round_trip + 1) - 2);
  CHECK(last_cycle("2") - last_cycle("3") == (round_trip + 1) - 2);
}

TEST_CASE("busy processors keep to Little's law", "[replies]") {
  const auto [fabric, cap] = GENERATE(table<std::string, int>(
      {{"omega:16", 1}, {"omega:16", 8}, {"mesh:4x4", 2}, {"ring:9,link-stages=2", 3}}));
  const RunResult result = simulate(fabric +
                                    " --load 1 --packet-flits 1 --reply-flits 1 "
                                    "--service-cycles 3 --outstanding " +
                                    std::to_string(cap));
  const double outstanding =
      result.accepted_load.value() / 2 * (result.round_trip.value().mean + 1);
  CHECK(outstanding <= 1.005 * cap);
  CHECK(outstanding > 0.85 * cap);
}

TEST_CASE("idle processors get the load that they ask for", "[replies]") {
  const RunResult result = simulate("mesh:4x4 --load 0.1 --packet-flits 1 --outstanding 64");
  CHECK(result.accepted_load.value() == Approx(0.1).epsilon(0.03));
}

TEST_CASE("one bank serves one request at a time and that is no saturation", "[replies]") {
  const RunResult result = simulate(
      "omega:16 --traffic hotspot --load 1 --packet-flits 1 --reply-flits 2 --service-cycles 10 "
      "--outstanding 2");
  CHECK(result.status() == Status::Ok);
  CHECK(result.accepted_load.value() * 16 == Approx(3.0 / 10).epsilon(0.01));
  CHECK(result.round_trip.value().mean == Approx(16 * 2 * 10).epsilon(0.03));
}

TEST_CASE("a sweep with replies finds what the processors can get", "[replies]") {
  const Scratch scratch;
  const std::string options = " omega:8 --outstanding 2 --cycles 3000";
  const json curve = weft_json(scratch, "sweep" + options)["curves"][0];
  const json flat_out = weft_json(scratch, "run --load 1" + options);
  CHECK(curve["saturation_load"].get<double>() ==
        Approx(flat_out["accepted_load"].get<double>()).epsilon(0.03));
  CHECK(curve["points"].back()["round_trip"]["mean"].get<double>() ==
        Approx(flat_out["round_trip"]["mean"].get<double>()).epsilon(0.03));
  CHECK_THAT(refusal(scratch, "run omega:8 --reply-flits 2"), mentions("add --outstanding"));
}

}  // namespace
}  // namespace weft::test
