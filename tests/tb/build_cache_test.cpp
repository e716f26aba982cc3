#include "weft/tb/verilator/build_cache.h"

#include "support/catch.h"
#include "support/scratch.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* run_rtl = "weft run omega:4 --engine rtl --send 0:1 --rtl-dir rtl";

std::size_t builds_in(const Outcome& outcome) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = outcome.err.find("Verilating", at)) != std::string::npos; ++at) {
    ++count;
  }
  return count;
}

TEST_CASE("the cache builds once for each list of inputs and keeps no failure", "[cache]") {
  const Scratch scratch;
  const BuildCache cache{scratch / "cache"};
  int builds = 0;
  const auto build = [&](const fs::path& folder) {
    write_file(folder / "out", std::to_string(++builds));
    if (builds == 1) throw std::logic_error("interrupted");
    return folder / "out";
  };
  CHECK_THROWS(cache.fetch("x", {"a", "bc"}, build));
  CHECK(read_file(cache.fetch("x", {"a", "bc"}, build)) == "2");
  CHECK(read_file(cache.fetch("x", {"a", "bc"}, build)) == "2");
  CHECK(read_file(cache.fetch("x", {"ab", "c"}, build)) == "3");
}

TEST_CASE("a block is rebuilt for new text or parameters or tools and for nothing else",
          "[cache]") {
  const Scratch scratch;
  scratch.copy_rtl();
  const auto builds = [&](const std::string& before, const std::string& options = "") {
    const Outcome outcome = scratch.shell(R"(export WEFT_CACHE="$PWD/it's a \$cache"; )" + before +
                                          "\n" + run_rtl + options);
    INFO(outcome.err);
    REQUIRE(outcome.exit_status == 0);
    return builds_in(outcome);
  };
  CHECK(builds("") == 1);
  CHECK(builds("touch rtl/*", " --seed 2") == 0);
  CHECK(builds("", " --link-stages 2 --endpoint-stages 2") == 1);
  CHECK(builds("", " --depth 3") == 1);
  CHECK(builds("echo '// edited' >> rtl/fifo.sv") == 0);
  CHECK(builds("sed -i 's/(push) slots_q/(ready_o) slots_q/' rtl/fifo.sv") == 1);

  write_file(scratch / "verilator", R"(#!/bin/sh
[ "$1" = --version ] && echo another
PATH=${PATH#*:} exec verilator "$@")");
  CHECK(builds("chmod +x verilator; PATH=$PWD:$PATH") == 1);
}

TEST_CASE("a killed build poisons nothing and two processes then share one", "[cache]") {
  const Scratch scratch;
  scratch.copy_rtl();
  // This compiler writes half a library and then kills Weft.
  write_file(scratch / "c++", R"sh(#!/bin/sh
[ "$1" = -shared ] || PATH=${PATH#*:} exec c++ "$@"
echo half > block.so
kill -9 "$(cut -d " " -f 4 /proc/$PPID/stat)")sh");
  const std::string run = std::string{"WEFT_CACHE=cache "} + run_rtl;
  REQUIRE(scratch.shell("chmod +x c++; PATH=$PWD:$PATH " + run).exit_status == 128 + 9);
  REQUIRE_FALSE(scratch.shell("find cache -name block.so").out.empty());

  const Outcome both = scratch.shell(run + " & " + run + " && wait $!");
  CHECK(both.exit_status == 0);
  CHECK(builds_in(both) == 1);
  CHECK(scratch.shell("find cache -name '*.scratch'").out.empty());
}

TEST_CASE("RTL that cannot be built or does not fit is bad input", "[cache]") {
  const auto [edit, message] = GENERATE(table<RtlEdit, std::string>(
      {{{"arbiter.sv", "logic [1:0] winner;", "logic [1:0] winner"}, "arbiter.sv:"},
       {{"switch2x2.sv", "[ 2*DataWidth-1:0] data_o", "[2*DataWidth-2:0] data_o"},
        "no pin data_o [63:0]"},
       {{"switch2x2.sv", "UserWidth  = 64", "UserWidth  = 16"}, "has no pin user_i [127:0]"}}));
  const Scratch scratch;
  scratch.copy_rtl({edit});
  const Outcome outcome = scratch.shell(run_rtl);
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, mentions(message));
}

}  // namespace
}  // namespace weft::test
