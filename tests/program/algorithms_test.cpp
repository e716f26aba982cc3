#include "support/program.h"
#include "support/runs.h"
#include "support/vcd_reader.h"
#include "weft/tb/program/program_settings.h"

// The programs that come with Weft, and their placements.
namespace weft::test {
namespace {

TEST_CASE("every program gets the serial result on fabrics of every shape", "[program]") {
  for (const Algorithm& algorithm : algorithms) {
    for (const char* fabric : {"torus:4x4", "mesh:5x3", "hypercube:32", "ccc:24", "ccc:64",
                               "omega:16,width=13", "ring:7", "bus:2"}) {
      for (const char* amount : {"1", "4"}) {
        CAPTURE(algorithm.name, fabric, amount);
        const ProgramSettings settings = read_program_settings(
            std::string{algorithm.name}, fabric,
            {{algorithm.is_collective() ? "repeat" : "size", {amount}, "test"}});
        const ProgramResult result = Machine{settings.run, settings.program()}.run();
        REQUIRE((result.failure ? result.failure->message : "").empty());
        CHECK(result.unreceived_messages == 0);
        CHECK((result.messages > 0 || settings.graph().ranks <= 4));
      }
    }
  }
}

TEST_CASE("every program's check fails if half of its nodes have another input", "[program]") {
  for (const Algorithm& algorithm : algorithms) {
    CAPTURE(algorithm.name);
    const Settings settings = settings_of("hypercube:16");
    const ProgramGraph graph = ProgramGraph::fit(algorithm.shape, settings.fabric, 16);
    const std::array bodies{algorithm.make({graph, 4, 2, {1, 0}}),
                            algorithm.make({graph, 4, 2, {2, 0}})};
    const ProgramResult result =
        Machine{settings, {[&](Node& node) { bodies[node.rank() % 2](node); }}}.run();
    CHECK(result.failure.value().check == Check::WrongResult);
  }
}

TEST_CASE("a program takes the same cycles on every engine", "[program]") {
  const Scratch scratch;
  for (const std::string arguments :
       {"fft omega:8", "cannon mesh:3x3", "all-to-all afn:4,width=16,fan-in=2",
        "all-reduce bus:4,width=16,fan-in=2 --collectives afn --repeat 3"}) {
    const json fast = weft_json(scratch, "program " + arguments);
    for (const char* engine : {" --engine systemc", " --engine cosim"}) {
      const json other = weft_json(scratch, "program " + arguments + engine);
      CHECK(json{other["cycles"], other["digest"]} == json{fast["cycles"], fast["digest"]});
    }
  }
}

TEST_CASE("placements have the dilation and congestion that theory gives", "[program]") {
  const auto [arguments, dilation, congestion] = GENERATE(table<std::string, int, int>({
      {"systolic hypercube:64", 1, 1},
      {"cannon hypercube:256", 1, 1},
      {"cannon hypercube:64 --partitions 4", 1, 1},
      {"cannon torus:5x5", 1, 1},
      {"cannon mesh:8x8", 2, 2},
      {"cannon mesh:7x7", 2, 2},
      {"cannon mesh:8x8 --placement linear", 7, 2},
      {"cannon mesh:4x4x4", 2, 2},
      {"fft ccc:64", 1, 1},
      {"bitonic-sort hypercube:16", 1, 1},
  }));
  const json result = weft_json(Scratch{}, "program " + arguments);
  CHECK(json{result["dilation"], result["congestion"]} == json{dilation, congestion});
}

TEST_CASE("a tree lies in a hypercube with dilation 2, and binary order is worse", "[program]") {
  const Scratch scratch;
  for (const char* fabric : {"hypercube:8", "hypercube:64", "hypercube:512"})
    CHECK(weft_json(scratch, std::string{"program prefix "} + fabric)["dilation"] == 2);
  CHECK(weft_json(scratch, "program systolic hypercube:64 --placement linear")["dilation"] == 3);
}

TEST_CASE("subcubes do not slow each other", "[program]") {
  const Scratch scratch;
  const json alone = weft_json(scratch, "program bitonic-sort hypercube:8");
  const json four = weft_json(scratch, "program bitonic-sort hypercube:32 --partitions 4");
  CHECK(four["cycles"] == alone["cycles"]);
  CHECK(four["messages"] == 4 * alone["messages"].get<int>());
}

TEST_CASE("one command compares messages with the AFN", "[program]") {
  const Scratch scratch;
  const json both = weft_json(scratch, "program all-reduce hypercube:64 --collectives both");
  // Six exchanges through two routers, against three levels up and down; each is seen a cycle
  // later.
  CHECK(both["cycles"] == 6 * (2 + 1));
  CHECK(both["afn_cycles"] == 2 * 3 + 2 + 1);

  weft_json(scratch, "program barrier mesh:2x2 --collectives afn --vcd w.vcd");
  CHECK(Vcd{scratch / "w.afn.vcd"}.text("weft.waits.node3.operation", 10) == "barrier");
}

TEST_CASE("a program that does not suit its options is refused", "[program]") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"canon torus:4x4", "did you mean \"cannon\""},
      {"cannon afn:16", "carries none"},
      {"cannon torus:4x4 --collectives afn", "is no collective"},
      {"cannon torus:3x3 --placement gray", "power of two"},
      {"cannon torus:4x4 --size 1000000", "out of range"},
      {"fft hypercube:8 --size 3", "power of two"},
      {"barrier hypercube:8 --partitions 3", "use a divisor"},
      {"barrier afn:4,absent=2", "makes its own calls"},
      {"cannon mesh:4x4 --fan-in 2", "there is no AFN"},
      {"barrier omega:32768", "16384"},
      {"barrier omega:8192 --collectives afn", "4096"},
  }));
  CHECK_THAT(refusal(Scratch{}, "program " + arguments), mentions(message));
}

}  // namespace
}  // namespace weft::test
