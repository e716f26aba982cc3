#include "support/catch.h"
#include "weft/tb/afn/afn_scoreboard.h"

namespace weft::test {
namespace {

struct TwoNodes {
  void call_both(Opcode opcode) {
    board.note_call(0, {opcode, 2});
    board.note_call(1, {opcode, 3});
  }

  bool take(std::uint64_t result, bool last = true, bool error = false) {
    return board.take_beat(1, {false, false, true, last, error, result});
  }

  AfnTree tree{{2}};
  AfnWires wires{tree};
  AfnScoreboard board{tree};
};

TEST_CASE_METHOD(TwoNodes, "each of the AFN scoreboard's checks can fail", "[afn]") {
  SECTION("a right result passes, once") {
    call_both(reduction(Combine::Mul));
    CHECK(take(6));
    CHECK_THROWS_WITH(take(6), "node 1 gets a result with no call");
  }
  SECTION("a wrong value") {
    call_both(reduction(Combine::Mul));
    CHECK_THROWS_WITH(take(5),
                      "node 1, which called reduce-mul in cycle 0, gets 5, and should get 6");
  }
  SECTION("a wrong mask") {
    call_both(Opcode::Vector);
    CHECK_THROWS_WITH(take(1), mentions("gets node 0, and should get nodes 0-1"));
  }
  SECTION("an error with no cause") {
    call_both(Opcode::Barrier);
    CHECK_THROWS_WITH(take(0, true, true), mentions("gets an error"));
  }
  SECTION("a beat too many") {
    call_both(Opcode::Barrier);
    CHECK_THROWS_WITH(take(0, false), mentions("wrong last on beat 0"));
  }
  SECTION("an early release") {
    board.note_call(1, {Opcode::Barrier});
    CHECK_THROWS_WITH(take(0), mentions("gets a result before node 0 came"));
  }
  SECTION("no release") {
    call_both(Opcode::Barrier);
    board.start_cycle(4, wires);
    CHECK_THROWS_WITH(board.start_cycle(100, wires), mentions("gets no result"));
  }
  SECTION("a lost eureka") {
    board.note_call(1, {Opcode::Eureka, 1});
    board.start_cycle(3, wires);
    CHECK_THROWS_WITH(board.start_cycle(4, wires), "node 0 does not see its group's eureka");
  }
}

}  // namespace
}  // namespace weft::test
