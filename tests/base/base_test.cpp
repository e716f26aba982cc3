#include "support/catch.h"
#include "support/scratch.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

TEST_CASE("counts are read in each notation", "[text]") {
  CHECK(parse_count("010") == 10);
  CHECK(parse_count("0b010") == 2);
  CHECK(parse_count(" 0X1f ") == 31);
  CHECK(parse_count("2.5e6") == 2'500'000);
  CHECK(parse_count("18446744073709551615") == ~std::uint64_t{0});
}

TEST_CASE("what is not plainly a count is refused", "[text]") {
  const char* const text = GENERATE("", "-1", "1.5", "10.000", "1,000", "0b2", "0x", "4 4", "1e-1",
                                    "nan", "inf", "18446744073709551616", "1e300", "0b-1");
  CAPTURE(text);
  CHECK_THROWS_AS(parse_count(text), InputError);
}

TEST_CASE("a shell reads a command back as the same words", "[text]") {
  const Outcome echoed =
      Scratch{}.shell(shell_command({"printf", "[%s]", "a b", "it's", "$(false)", "", "*", "\\"}));
  CHECK(echoed.out == "[a b][it's][$(false)][][*][\\]");
}

TEST_CASE("a file keeps its old text until the new text is whole", "[file]") {
  const Scratch scratch;
  write_file(scratch / "out", "old");
  {
    OutputFile abandoned{scratch / "out"};
    abandoned.write("half");
  }
  CHECK(read_file(scratch / "out") == "old");
  CHECK(scratch.shell("ls").out == "out\n");
}

TEST_CASE("writing through a symbolic link keeps the link", "[file]") {
  const Scratch scratch;
  write_file(scratch / "target", "old");
  fs::create_symlink("target", scratch / "link");
  write_file(scratch / "link", "new");
  CHECK(fs::is_symlink(scratch / "link"));
  CHECK(read_file(scratch / "target") == "new");
}

TEST_CASE("a pipe is written to and not replaced", "[file]") {
  const Scratch scratch;
  scratch.shell(
      "mkfifo pipe; timeout 20 cat pipe > copy & weft run omega:2 --send 0:1 --vcd pipe; wait");
  CHECK(fs::is_fifo(scratch / "pipe"));
  CHECK_THAT(read_file(scratch / "copy"), mentions("$enddefinitions"));
}

TEST_CASE("reading a folder or a missing file is an input error", "[file]") {
  const Scratch scratch;
  CHECK_THROWS_WITH(read_file(scratch / "."), mentions("Is a directory"));
  CHECK_THROWS_WITH(read_file(scratch / "none"), mentions("No such file"));
}

}  // namespace
}  // namespace weft::test
