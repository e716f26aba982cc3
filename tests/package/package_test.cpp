#include "support/catch.h"
#include "support/scratch.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

/// What the commands print. They know the checkout as $source and its build as $build.
std::string output_of(const Scratch& scratch, const std::string& commands) {
  const Outcome outcome =
      scratch.shell("set -e; source=" + shell_command({WEFT_SOURCE_FOLDER}) +
                    " build=" + shell_command({WEFT_BUILD_FOLDER}) + "; " + commands);
  INFO(commands << "\n" << outcome.out << outcome.err);
  REQUIRE(outcome.exit_status == 0);
  return outcome.out;
}

/// Installs Weft, moves it, and builds the copy of an example that came with it.
void build_installed_example(const Scratch& scratch, const std::string& name,
                             const std::string& options) {
  output_of(scratch,
            "cmake --install \"$build\" --prefix first; mv first moved; cmake -B made "
            "-S moved/share/doc/weft/examples/" +
                name + " -DCMAKE_PREFIX_PATH=\"$PWD/moved\" " + options + "; cmake --build made");
}

TEST_CASE("an installed Weft that is moved runs cosim, and a platform on it leaks nothing",
          "[package]") {
  const Scratch scratch;
  build_installed_example(scratch, "memory_banks", "-DCMAKE_EXE_LINKER_FLAGS=-fsanitize=address");
  const std::string sum = "The sum is " + std::to_string(8 * 4096 * (8 * 4096 - 1) / 2) + ",";
  CHECK_THAT(output_of(scratch, "made/memory_banks"), mentions(sum));
  CHECK_THAT(output_of(scratch, "made/memory_banks accurate"), mentions(sum));
  CHECK_THAT(output_of(scratch, "moved/bin/weft cosim omega:8 --cycles 100"),
             mentions("agree on every port"));
  // A library may name its sources, for a debugger.
  CHECK(output_of(scratch, "grep -rlF \"$source/rtl\" moved || grep -rlFI \"$build\" moved || true")
            .empty());
}

TEST_CASE("a user's sc_main joins the installed modules to a Verilated twin", "[package]") {
  const Scratch scratch;
  build_installed_example(scratch, "verilated_twin", "");
  CHECK_THAT(output_of(scratch, "made/verilated_twin"),
             Matches("The twins agree on all 6\\d\\d flits\n"));
}

TEST_CASE("the Debian package has the program, the headers, the RTL and the CMake package",
          "[package]") {
  const std::string files = output_of(
      Scratch{},
      "cpack --config \"$build/CPackConfig.cmake\" -B . >&2; dpkg-deb --contents weft_*.deb");
  for (const char* file : {"/usr/bin/weft\n", "/usr/include/weft/tlm/interconnect.h",
                           "/usr/share/weft/rtl/router.sv", "/cmake/weft/weft-config.cmake"})
    CHECK_THAT(files, mentions(file));
}

// Only the lowest layers are built, since all of them would take minutes.
TEST_CASE("FetchContent takes Weft from a git repository", "[package]") {
  const Scratch scratch;
  scratch.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.20)
project(user CXX)
include(FetchContent)
FetchContent_Declare(weft GIT_REPOSITORY file://${CMAKE_SOURCE_DIR}/origin GIT_TAG main)
FetchContent_MakeAvailable(weft)
if(NOT TARGET weft::tlm OR TARGET weft_tests OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "Weft is not a good guest")
endif()
add_executable(user user.cpp)
target_link_libraries(user PRIVATE weft::base weft::logic)
)");
  scratch.write("user.cpp", R"(#include <cstdio>
#include "weft/base/text.h"
#include "weft/logic/switch2x2.h"
int main() { std::puts(weft::counted(weft::logic::Switch2x2<std::uint64_t>::ports, "port").c_str()); }
)");
  CHECK(
      output_of(
          scratch,
          "{ mkdir origin; for part in CMakeLists.txt cli cmake models rtl tb waves; do "
          "cp -r \"$source/$part\" origin; done; git -C origin init -b main; git -C origin add .; "
          "git -C origin -c user.name=Weft -c user.email= commit -m Weft; cmake -B made; "
          "cmake --build made --target user; } >&2; made/user") == "2 ports\n");
}

}  // namespace
}  // namespace weft::test
