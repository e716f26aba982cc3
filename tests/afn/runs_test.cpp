#include <random>

#include "support/program.h"
#include "support/runs.h"
#include "support/vcd_reader.h"
#include "weft/base/input_file.h"
#include "weft/tb/afn/afn_run.h"

// An AFN under random calls, on each engine.
namespace weft::test {
namespace {

constexpr const char* small_afn = " afn:4,width=16,fan-in=2 ";

std::string random_groups(std::mt19937& random, Endpoint nodes, unsigned most) {
  std::vector<std::string> groups(1 + random() % most);
  for (Endpoint node = 0; node < nodes; ++node) {
    if (node == 0 || random() % 8 != 0)
      groups[random() % groups.size()] += "," + std::to_string(node);
  }
  std::string options;
  for (const std::string& group : groups)
    options += group.empty() ? "" : " --group " + group.substr(1);
  return options;
}

TEST_CASE("random trees, groups and arrivals match the reference function", "[afn]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    std::mt19937 random{seed};
    const auto nodes =
        static_cast<Endpoint>(seed == 0 ? 4096 : 2 + random() % (seed % 2 ? 9 : 150));
    std::string words = "afn:" + std::to_string(nodes);
    words += ",fan-in=" + std::to_string(2 + random() % 9);
    words += ",width=" + std::to_string(16 + random() % 49);
    words += random_groups(random, nodes, 16) + " --warmup 0 --cycles 1500 --seed " +
             std::to_string(seed) + (seed % 3 == 0 ? " --load 1" : " --load 0.1") +
             (seed % 4 == 1 ? " --sink-stall 0.7" : "");
    CAPTURE(words);
    const AfnRunResult result = AfnSimulation{settings_of(words)}.run();
    REQUIRE((result.failure ? result.failure->message : "").empty());
    REQUIRE(result.operations > 0);
    REQUIRE(result.packets_delivered == result.packets_injected);
  }
}

TEST_CASE("all engines give an AFN the same run, and agree in lockstep", "[afn]") {
  const Scratch scratch;
  for (const auto& [fabric, nodes, groups] :
       {std::tuple{small_afn, 4U, 2U}, {" afn:70,width=64,fan-in=3,groups=5 ", 70U, 5U}}) {
    for (unsigned seed = 1; seed <= 3; ++seed) {
      std::mt19937 random{seed};
      const std::string arguments =
          fabric + (seed == 1 ? "" : random_groups(random, nodes, groups)) + " --cycles 3000" +
          (seed == 2 ? " --load 1" : " --load 0.2 --sink-stall 0.4");
      CAPTURE(arguments);
      const json fast = weft_json(scratch, "run" + arguments);
      CHECK(fast["operations"] > 30);
      for (const char* command : {"run --engine systemc", "run --engine rtl", "cosim"})
        CHECK(weft_json(scratch, command + arguments)["digest"] == fast["digest"]);
    }
  }
}

TEST_CASE("a fault in an AFN's RTL is caught in lockstep and by the reference", "[afn]") {
  const Scratch scratch;
  scratch.copy_rtl({{"afn_alu.sv", "function_i == Min || function_i == Max", "function_i == Min"}});
  const std::string arguments = small_afn + std::string{"--rtl-dir rtl --operation reduce-max"};
  const json mismatch = weft_json(scratch, "cosim" + arguments, 1)["mismatch"];
  CHECK_THAT(mismatch["instance"], StartsWith("level"));
  CHECK(mismatch["signal"] == "up_o.value");
  CHECK_THAT(failure(scratch, "run --engine rtl" + arguments),
             mentions("which called reduce-max") && mentions("should get"));
}

TEST_CASE("a node that never arrives is named, in words and in the waveform", "[afn]") {
  const Scratch scratch;
  const json result =
      weft_json(scratch,
                "run afn:8 --group 0-5 --group 6,7 --absent 4 --operation barrier --vcd w.vcd "
                "--warmup 0 --cycles 300",
                1);
  CHECK(result["status"] == "deadlock");
  CHECK(result["missing"] == json{4});
  CHECK(result["operations"] > 5);
  CHECK_THAT(result["failures"][0]["message"],
             Matches("nodes 0-3, 5 wait at barrier since cycle \\d+ for node 4"));
  const Vcd vcd{scratch / "w.vcd"};
  CHECK(vcd.number("weft.waits.group0.waiting_for", 2000) == "4");
  CHECK(vcd.number("weft.waits.group0.waiting", 2000) == "5");
  CHECK(vcd.number("weft.waits.node4.late", 2000) == "1");
  CHECK(vcd.number("weft.waits.node3.late", 2000) == "0");
  CHECK(vcd.text("weft.waits.node3.operation", 2000) == "barrier");
  CHECK_THAT(read_file(scratch / "w.gtkw"), mentions("weft.waits.node4.late"));
}

TEST_CASE("the cycles for which a node is late are those in its waveform", "[afn]") {
  const Scratch scratch;
  const json result =
      weft_json(scratch, "run afn:3 --operation count --warmup 0 --cycles 900 --vcd w.vcd");
  const Vcd vcd{scratch / "w.vcd"};
  REQUIRE(result["late"].size() == 3);
  for (const json& culprit : result["late"]) {
    Cycle alone = 0;
    for (std::uint64_t time = 0; time < vcd.end_time(); time += 10) {
      alone += vcd.number("weft.waits.group0.missing", time) == "1" &&
               vcd.number("weft.waits.group0.waiting_for", time) == culprit["node"].dump();
    }
    CHECK(culprit["cycles"] == alone);
  }
}

TEST_CASE("bad settings of an AFN are refused with the cause", "[afn]") {
  const Scratch scratch;
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"run afn:4097", "4096"},
      {"run afn:8,fan-in=1", "fan-in 1 is out of range"},
      {"run afn:8,width=8", "use 16 to 64"},
      {"run afn:8 --group 0-3 --group 3-7", "node 3 is in groups 0 and 1"},
      {"run afn:8 --group 0x100", "node 8 is out of range"},
      {"run afn:8,groups=1 --group 0 --group 1", "group count 2"},
      {"run afn:8 --operation barier", "did you mean \"barrier\""},
      {"run afn:8 --absent 8", "8"},
      {"run afn:8 --traffic bitrev", "AFN"},
      {"run afn:4096 --cycles 1e12 --vcd w.vcd", "--vcd-window"},
      {"run omega:8 --group 0-3", "there is no AFN"},
      {"route afn:8 0 1", "carries no packets"},
      {"sweep afn:8", "carries no packets"},
  }));
  CHECK_THAT(refusal(scratch, arguments), mentions(message));
}

}  // namespace
}  // namespace weft::test
