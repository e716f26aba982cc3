#include "support/program.h"
#include "support/vcd_reader.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

/// The fewest packets and stalls that can show a bug, worked out from its patch.
struct Planted {
  std::string name;
  std::string check;
  unsigned packets;
  unsigned stalls;
};

const std::vector<Planted> axis_switch_bugs{{"all_ones_corrupt", "corruption", 1, 0},
                                            {"full_as_packet_ends", "", 2, 1},
                                            {"keep_of_wrong_input", "sideband", 4, 0},
                                            {"lock_survives_reset", "reset", 2, 0},
                                            {"overfills", "loss", 1, 1},
                                            {"owner_not_reset", "uninitialised", 2, 0},
                                            {"pops_empty", "assertion", 1, 0},
                                            {"unlocks_in_gap", "interleaving", 2, 0},
                                            {"unlocks_in_stall", "handshake", 2, 0},
                                            {"unlocks_when_full", "interleaving", 2, 1},
                                            {"valid_waits_for_ready", "handshake", 1, 0}};
const std::vector<Planted> beat_crossbar_bugs{{"data_crosses", "misrouting", 2, 0},
                                              {"loser_is_taken", "loss", 2, 0},
                                              {"winner_is_kept", "duplication", 2, 0}};

void plant(const Scratch& scratch, const std::string& bug) {
  scratch.copy_examples();
  REQUIRE(scratch.shell("patch --fuzz=0 -p0 < bugs/" + bug + ".patch").exit_status == 0);
}

void require_caught_and_shrunk(const std::string& file, const Planted& bug) {
  CAPTURE(bug.name);
  const Scratch scratch;
  plant(scratch, bug.name);
  const json verdict = weft_json(scratch, "verify " + file, 1);
  if (!bug.check.empty()) CHECK(verdict["failures"][0]["check"] == bug.check);
  CHECK(verdict["stimulus"]["packets"] <= bug.packets);
  CHECK(verdict["stimulus"]["stalls"] <= bug.stalls);

  const std::string replay =
      verdict["reproduce"].get<std::string>().substr(std::string{"weft "}.size());
  CHECK(weft_json(scratch, replay, 1)["failures"] == verdict["failures"]);
  scratch.copy_examples();
  CHECK(weft_json(scratch, replay)["status"] == "ok");
}

TEST_CASE("each bug in the AXI4-Stream switch is caught and shrunk and replays", "[verify]") {
  require_caught_and_shrunk("axis_switch.sv", GENERATE(from_range(axis_switch_bugs)));
}

TEST_CASE("each bug in the crossbar is caught and shrunk and replays", "[verify]") {
  require_caught_and_shrunk("beat_crossbar.sv", GENERATE(from_range(beat_crossbar_bugs)));
  // With the one below, that is all of them.
  CHECK(files_in(WEFT_SOURCE_FOLDER "/examples/switches/bugs").size() ==
        axis_switch_bugs.size() + beat_crossbar_bugs.size() + 1);
}

TEST_CASE("a bug that needs 65536 packets with no reset is caught", "[verify]") {
  const Scratch scratch;
  plant(scratch, "counter_wraps");
  const json verdict = weft_json(scratch, "verify axis_switch.sv", 1);
  CHECK(verdict["stimulus"]["packets"] > 65536);
  CHECK(verdict["stimulus"]["packets"] < 65536 + 16);
}

TEST_CASE("the waveform of a failure has the design's own signals and a marker", "[verify]") {
  const Scratch scratch;
  plant(scratch, "unlocks_when_full");
  const json verdict = weft_json(scratch, "verify axis_switch.sv --vcd f.vcd", 1);
  REQUIRE(scratch.shell("vcd2fst f.vcd f.fst && fst2vcd f.fst > back.vcd").exit_status == 0);
  const Vcd vcd{scratch / "back.vcd"};
  const unsigned cycle = verdict["failures"][0]["cycle"];
  const unsigned time = 10 * (8 + 4 + cycle);
  CHECK(vcd.number("weft.cycle", time) == std::to_string(cycle));
  CHECK(vcd.number("weft.fault", time - 10) + vcd.number("weft.fault", time) == "01");
  CHECK_THAT(read_file(scratch / "f.gtkw"), mentions(" " + std::to_string(time + 5) + "\n"));
  std::string counts;  // of each FIFO, which this bug needs full
  for (const auto& [name, variable] : vcd.variables()) {
    for (unsigned before = 0; before < time && contains(name, ".count_q"); before += 10) {
      counts += vcd.number(name, before);
    }
  }
  CHECK_THAT(counts, mentions("4"));
  for (unsigned port = 0; port < 4; ++port) {
    CHECK(vcd.bits("weft.out" + std::to_string(port) + ".valid", time)[0] ==
          vcd.bits("design.m_axis_tvalid", time)[3 - port]);
  }
}

TEST_CASE("the checks that no shipped bug trips can fail too", "[verify]") {
  const auto [edit, options, cause] = GENERATE(table<RtlEdit, std::string, std::string>({
      {{"axis_switch.sv", "full = count_q", "full = &arriving.data || count_q"},
       "axis_switch.sv",
       "hang: packet"},
      {{"typed_router.sv", "credits_q[turn%Vcs] > 0", "credits_q[turn%Vcs] >= 0"},
       "credits.toml",
       "with no credit"},
      {{"typed_router.sv", "popped_q <= pop;", "popped_q <= pop && count_q < Depth;"},
       "credits.toml",
       "leak: input"},
      {{"typed_router.sv", "+ int'(flow_i[o][vc])",
        "+ int'(flow_i[o][vc] && !(valid_o[o][vc] && credits_q[vc] > 2))"},
       "credits.toml",
       "leak: output"},
      {{"axis_switch.sv", "assign full = count_q == CountWidth'(Depth);",
        "logic was_full_q;\nalways @(posedge aclk) was_full_q <= aresetn && (was_full_q || (full "
        "&& pop));\nassign full = count_q >= (was_full_q ? 1 : Depth);"},
       "axis_switch.sv",
       "leak: 4 beats fitted"},
      {{"axis_switch.sv", "= leaving.keep;", "= '1;"}, "axis_switch.sv", "with keep 0xf"},
      {{"axis_switch.sv", "= leaving.user;", "= 0;"},
       "axis_switch.sv --demand sideband",
       "with user 0x0"},
      {{"typed_router.sv", "popped_q <= pop;", "popped_q <= pop || push;"},
       "credits.toml",
       "which is owed none"},
      {{"typed_router.sv", "Credits ? credits_q[turn%Vcs] > 0 : flow_i[o][turn%Vcs]", "1'b1"},
       "ready.toml",
       "is valid while it is not ready"},
  }));
  const Scratch scratch;
  scratch.copy_examples({edit});
  CHECK_THAT(failure(scratch, "verify " + options), mentions(cause));
}

}  // namespace
}  // namespace weft::test
