#include <regex>

#include "support/catch.h"
#include "support/scratch.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"

// The manual, followed as a reader would: each page's commands in order, in a checkout of its own.
namespace weft::test {
namespace {

namespace fs = std::filesystem;

struct ShownCommand {
  std::string text;
  std::vector<std::string> output{};  ///< with "..." for any lines; none if it is not shown
};

std::vector<fs::path> manual_pages(const std::string& folder) {
  std::vector<fs::path> pages;
  for (const fs::path& file : files_in(fs::path{WEFT_SOURCE_FOLDER} / folder)) {
    if (file.extension() == ".md") pages.push_back(file);
  }
  return pages;
}

/// Each line of a block of `sh` is a command, and in a block of `console` each that follows "$".
/// A block of `toml` that starts with a file's name as a comment is saved as that.
std::vector<ShownCommand> commands_in(const fs::path& page) {
  const std::string text = replace_all(read_file(page), "\\\n", "");
  const std::vector<std::string> fenced = split(replace_all(text, "```", "\f"), "\f");
  std::vector<ShownCommand> commands;
  for (std::size_t index = 1; index < fenced.size(); index += 2) {
    std::vector<std::string> lines = split(fenced[index], "\n");
    const std::string language = lines.front();
    lines.erase(lines.begin());
    if (language == "toml" && std::regex_match(lines[0], std::regex{R"(# \w+\.toml)"})) {
      const std::string body = fenced[index].substr(language.size());
      commands.push_back({shell_command({"printf", "%s\\n", body}) + " >" + lines[0].substr(2)});
    }
    for (const std::string& line : lines) {
      if (language == "sh" || (language == "console" && starts_with(line, "$ "))) {
        commands.push_back({line.substr(language == "sh" ? 0 : 2)});
      } else if (language == "console") {
        commands.back().output.push_back(line);
      }
    }
  }
  return commands;
}

/// Returns the first shown line that is not in its place, or nothing.
std::string first_missing(const std::vector<std::string>& shown, const std::string& output) {
  const std::vector<std::string> lines = split(output, "\n");
  auto next = lines.begin();
  for (auto first = shown.begin(); first != shown.end();) {
    const bool may_skip = *first == "...";
    const auto end = std::find(first += may_skip ? 1 : 0, shown.end(), "...");
    const auto found = std::search(next, lines.end(), first, end);
    if (first != end && (found == lines.end() || (found != next && !may_skip))) return *first;
    next = found + (end - first);
    first = end;
  }
  return "";
}

void follow(const fs::path& page) {
  // These build or test Weft itself, need its peers, or open a window.
  const std::regex is_left_out{R"(^(scripts/|cmake |gtkwave |.*_bench\b).*)"};
  const Scratch checkout;
  checkout.copy_rtl();
  checkout.shell("cp -r " + shell_command({WEFT_SOURCE_FOLDER "/examples"}) + " .; ln -s " +
                 shell_command({WEFT_PROGRAM_FOLDER}) + " build");
  for (const auto& [text, output] : commands_in(page)) {
    if (std::regex_match(text, is_left_out)) continue;
    const Outcome outcome = checkout.shell(text);
    INFO(page.string() << ": " << text << "\n" << outcome.out << outcome.err);
    // A failure of the design is what some set out to show.
    const bool may_fail = !output.empty() || contains(text, "exit status 1");
    CHECK(outcome.exit_status <= (may_fail ? 1 : 0));
    CHECK(first_missing(output, outcome.out) == "");  // NOLINT(*-size-empty): shows the line
  }
}

TEST_CASE("shown output must be there, in order, with gaps only at the dots", "[docs]") {
  CHECK(first_missing({"a", "...", "c", "d", "..."}, "a\nb\nc\nc\nd\ne\n").empty());
  CHECK(first_missing({"a", "c"}, "a\nb\nc\n") == "a");
  CHECK(first_missing({"b"}, "a\nb\n") == "b");
  CHECK(first_missing({"...", "b", "...", "a"}, "a\nb\n") == "a");
}

TEST_CASE("the README's commands do what it shows", "[docs]") {
  for (const fs::path& page : manual_pages("")) follow(page);
}

TEST_CASE("the tutorials' commands do what they show", "[docs]") {
  for (const fs::path& page : manual_pages("docs/tutorials")) follow(page);
}

TEST_CASE("the reference's commands do what it shows", "[docs]") {
  for (const fs::path& page : manual_pages("docs")) follow(page);
}

TEST_CASE("every link in the manual leads to a file and a heading", "[docs]") {
  const std::regex link{R"(\]\(([^)#:]*)(?:#([^)]+))?\))"};
  for (const char* folder : {"", "docs", "docs/tutorials", "waves/gallery"}) {
    for (const fs::path& page : manual_pages(folder)) {
      const std::string text = read_file(page);
      for (std::sregex_iterator found{text.begin(), text.end(), link}, end; found != end; ++found) {
        CAPTURE(page, found->str());
        const fs::path target = found->length(1) == 0 ? page : page.parent_path() / found->str(1);
        REQUIRE(fs::exists(target));
        if (found->length(2) == 0) continue;
        const std::string words = std::regex_replace(found->str(2), std::regex{"\\w"}, "$&[.,']?");
        const std::regex heading{"\n#+ " + replace_all(words, "-", "[- ]") + "\n",
                                 std::regex::icase};
        CHECK(std::regex_search(read_file(target), heading));
      }
    }
  }
}

}  // namespace
}  // namespace weft::test
