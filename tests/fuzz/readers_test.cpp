#include "fuzz/readers.h"

#include <random>

#include "support/catch.h"
#include "support/scratch.h"
#include "weft/base/text.h"

namespace weft::test {
namespace {

std::string damaged(std::string bytes, unsigned seed) {
  const std::vector<std::string> splinters{
      "",  "\n", "\"", "[",  "]", "{}", "(",     ",",   ";",          ":",        "=",   "-",
      ".", "0",  "9",  "0x", "x", " ",  "1e308", "nan", "4294967296", "\xff\xfe", {'\0'}};
  std::mt19937 random{seed};
  for (unsigned edits = 1 + seed % 3; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    const std::size_t length = random() % 8 == 0 ? std::string::npos : random() % 3;
    bytes.replace(at, length, splinters[random() % splinters.size()]);
  }
  return bytes;
}

TEST_CASE("every text file reads the same from Windows and with blank lines", "[readers]") {
  const Scratch scratch;
  for (const Reader& reader : readers()) {
    if (!reader.is_text_file) continue;
    CAPTURE(reader.name);
    const auto read = [&](const std::string& text) {
      return reader.read(text, scratch / reader.name);
    };
    const std::string clean = read(reader.sample);
    CHECK(read("\xef\xbb\xbf" + replace_all(reader.sample, "\n", "\r\n")) == clean);
    CHECK(read("\n" + replace_all(reader.sample, "\n", " \n\t\n")) == clean);
    CHECK(read(reader.sample.substr(0, reader.sample.size() - 1)) == clean);
  }
}

TEST_CASE("a file in UTF-16 is refused by name", "[readers]") {
  const Scratch scratch;
  for (const Reader& reader : readers()) {
    if (!reader.is_text_file) continue;
    std::string wide = "\xff\xfe";
    for (const char letter : reader.sample) wide += {letter, '\0'};
    CHECK_THROWS_WITH(reader.read(wide, scratch / reader.name), mentions(reader.name));
  }
}

TEST_CASE("damaged input is read, or refused with its place, and nothing else", "[readers]") {
  const Scratch scratch;
  const Reader& reader = readers()[GENERATE(range(std::size_t{0}, readers().size()))];
  REQUIRE_NOTHROW(reader.read(reader.sample, scratch / reader.name));
  constexpr unsigned tries = 400;
  unsigned refused = 0;
  for (unsigned seed = 0; seed < tries; ++seed) {
    const std::string bytes = damaged(reader.sample, seed);
    CAPTURE(reader.name, bytes);
    try {
      reader.read(bytes, scratch / reader.name);
    } catch (const InputError& error) {
      ++refused;
      if (reader.is_text_file) CHECK_THAT(error.what(), mentions(reader.name));
    }
  }
  CAPTURE(reader.name, refused);
  CHECK((refused > tries / 4 && refused < tries));
}

}  // namespace
}  // namespace weft::test
