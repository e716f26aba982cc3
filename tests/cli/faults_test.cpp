#include <csignal>

#include "support/catch.h"
#include "support/program.h"
#include "weft/base/input_file.h"

// What is left behind when a command is stopped, or cannot write.
namespace weft::test {
namespace {

// A shell has its background jobs ignore Ctrl-C, and env undoes that.
constexpr const char* shell_functions = R"(mkdir tmp; export TMPDIR="$PWD/tmp"
start() { env --default-signal "$@" & job=$!; }
await() { timeout 120 sh -c "until $1; do sleep 0.02; done" || echo "never true: $1"; }
stop() { kill -s "$1" $job; wait $job 2>/dev/null; echo "status $?"; }
files() { find . -type f ! -name .out ! -name .err; ls -A tmp; }
)";

std::string stopped_by(int signal_number) {
  return "status " + std::to_string(128 + signal_number) + "\n";
}

TEST_CASE("an interrupted run leaves no file and keeps the one that was there", "[faults]") {
  const auto [name, number] =
      GENERATE(table<std::string, int>({{"INT", SIGINT}, {"TERM", SIGTERM}, {"HUP", SIGHUP}}));
  const std::string command = GENERATE(
      "run omega:8 --cycles 1e12 --vcd-window 0:1000 --vcd old --events e.csv --record r.csv",
      "run omega:8 --cycles 1e12 --vcd-window 0:1000 --fst old",
      "run afn:8 --cycles 1e12 --vcd-window 0:1000 --vcd old",
      "program barrier ring:8 --repeat 1e9 --vcd-window 0:1000 --vcd old");
  CAPTURE(command, name);
  const Scratch scratch;
  scratch.write("old", "kept");
  CHECK(scratch
            .shell(shell_functions + ("start weft " + command) +
                   "\nawait 'ls | grep -q ^old.*partial'; sleep 0.1; stop " + name + "; files")
            .out == stopped_by(number) + "./old\n");
  CHECK(read_file(scratch / "old") == "kept");
}

TEST_CASE("a closed pipe ends a run and leaves no file", "[faults]") {
  CHECK(Scratch{}
            .shell(shell_functions +
                   std::string{"env --default-signal weft run omega:8 --cycles 1e12 --events "
                               "/dev/stdout --record r.csv | head -c 5; files"})
            .out == "cycle");
}

TEST_CASE("a result that does not fit the disk is an error and leaves no file", "[faults]") {
  const std::string command =
      GENERATE("run omega:8 --vcd x", "run omega:8 --fst x", "run omega:8 --load 0.4 --events x",
               "run omega:8 --record x", "run omega:8 --html x", "run afn:8 --vcd x",
               "program cannon mesh:4x4 --vcd x", "info omega:64 --svg x", "sweep omega:4 --html x",
               "fnn design --nodes 64 --ports 33 --routes x", "emit omega:64 -o x");
  CAPTURE(command);
  // That limit of 10 kB fails a write as a full disk does.
  const Outcome outcome = Scratch{}.shell(shell_functions + ("(ulimit -f 20; weft " + command) +
                                          "); echo \"status $?\"; files");
  CHECK(outcome.out == "status 2\n");
  CHECK_THAT(outcome.err, mentions("write") && mentions("room"));
}

TEST_CASE("an emit that does not fit leaves the earlier one whole", "[faults]") {
  CHECK(Scratch{}
            .shell("weft emit omega:4 -o x >/dev/null; cp -r x before\n"
                   "(ulimit -f 20; weft emit mesh:8x8 -o x); diff -r before x && echo same")
            .out == "same\n");
}

TEST_CASE("no tool outlives Weft, however that is ended", "[faults]") {
  const auto [name, number] =
      GENERATE(table<std::string, int>({{"INT", SIGINT}, {"KILL", SIGKILL}}));
  const std::string command =
      GENERATE("cosim omega:4", "verify axis_switch.sv", "regress suite.toml");
  CAPTURE(command, name);
  const Scratch scratch;
  scratch.copy_examples();
  scratch.write("suite.toml", "[[case]]\nname = 'one'\nfabric = 'omega:4'\nengine = 'rtl'\n");
  // As the real one does, this Verilator leaves the work to a further process, which holds a lock.
  scratch.write("verilator", R"(#!/bin/sh
[ "$1" = --version ] || flock "$TMPDIR/../busy" sleep 500
echo done)");
  const Outcome outcome =
      scratch.shell(shell_functions +
                    ("chmod +x verilator; start PATH=\"$PWD:$PATH\" WEFT_CACHE=cache weft " +
                     command + "\nawait '! flock -sn busy true'; stop " + name) +
                    "; await 'flock -sn busy true'");
  CHECK(outcome.out == stopped_by(number));
  if (number == SIGINT) CHECK(scratch.shell("ls -A tmp").out.empty());
  if (number == SIGINT && starts_with(command, "regress"))
    CHECK_THAT(outcome.err, mentions("the same command resumes"));
}

TEST_CASE("a compiler that is killed is an error that says so", "[faults]") {
  const Scratch scratch;
  scratch.write("c++", "#!/bin/sh\n[ \"$1\" = --version ] || kill -9 $$");
  const Outcome outcome =
      scratch.shell("chmod +x c++; PATH=$PWD:$PATH WEFT_CACHE=cache weft cosim omega:4");
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, mentions("c++ was killed"));
  CHECK(scratch.shell("find cache -type f ! -name '*.lock'").out.empty());
}

TEST_CASE("a result sent to standard output joins the log that this goes to", "[faults]") {
  const Scratch scratch;
  scratch.shell(
      "echo before > log; (weft run omega:8 --send 1:2 --record /dev/stdout; echo after) >> log");
  CHECK_THAT(read_file(scratch / "log"),
             StartsWith("before\ncycle,src,dst,flits\n0,1,2,4\nfabric") && EndsWith("after\n"));
}

TEST_CASE("a result that cannot be printed is an error", "[faults]") {
  const std::string command = GENERATE("run omega:8", "route ring:900 0 400 --json", "--help");
  CAPTURE(command);
  const Outcome outcome = Scratch{}.shell("weft " + command + " > /dev/full");
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, StartsWith("weft: cannot write"));
}

}  // namespace
}  // namespace weft::test
