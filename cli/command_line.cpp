#include "command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "options.h"
#include "weft/tb/settings/keys.h"

namespace weft::cli {
namespace {

/// The innermost command that was typed, or else the program itself.
const CLI::App& chosen_command(const CLI::App& program) {
  const CLI::App* app = &program;
  while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
  return *app;
}

/// For a command that takes RTL, each word after "--" becomes an option that passes it on.
std::vector<std::string> with_verilator_arguments(std::vector<std::string> words) {
  const auto dashes = std::find(words.begin(), words.end(), "--");
  const bool takes_rtl = dashes != words.end() &&
                         (words[1] == "verify" || ((words[1] == "run" || words[1] == "sweep") &&
                                                   dashes - words.begin() > 3));
  if (!takes_rtl) return words;
  std::for_each(dashes, words.end(), [](std::string& word) { word.insert(0, "--verilator-arg="); });
  words.erase(dashes);
  return words;
}

/// The parser only says that something was left over, so this finds what, and suggests a mend.
[[noreturn]] void report_leftover(const CLI::App& program) {
  const std::string word = program.remaining(/*recurse=*/true).front();
  const CLI::App& app = chosen_command(program);
  std::vector<std::string_view> names;
  for (const CLI::App* command : app.get_subcommands({})) names.emplace_back(command->get_name());
  if (!names.empty()) index_of_name(app.get_name() == "import" ? "format" : "command", word, names);
  std::vector<std::string> flags;
  for (const CLI::Option* option : app.get_options()) {
    if (option->nonpositional()) flags.push_back(option->get_name());
  }
  if (word.substr(0, 1) == "-") {
    const std::string name = word.substr(0, word.find('='));
    throw InputError(fmt::format("unknown option {}; {}", quote(name),
                                 suggest(name, {flags.begin(), flags.end()})));
  }
  throw InputError(fmt::format("{} is out of place; see weft --help", quote(word)));
}

}  // namespace

void add_option_words(const Assignment& option, std::vector<std::string>& words) {
  const Key* const key = key_for(option, keys());
  for (const std::string& value : option.values) {
    if (key != nullptr && key->arity == Arity::Flag) {
      words.push_back(option.place + (value == "true" ? "" : "=false"));
    } else {
      words.insert(words.end(), {option.place, value});
    }
  }
}

std::optional<CommandLine> parse_command_line(const std::vector<std::string>& words) {
  CommandLine line;
  line.words = words;
  CLI::App program{"Weft simulates switch fabrics, and checks them against their RTL.", "weft"};
  program.get_formatter()->column_width(36);
  program.set_version_flag("--version", "weft " WEFT_VERSION);
  add_commands(program, line);
  program.footer(
      "Example:\n  weft cosim omega:8 --send 0b010:0b111 --send 0b110:0b100 --vcd blocking.vcd");
  program.require_subcommand(0, 1);
  try {
    const std::vector<std::string> parsed = with_verilator_arguments(words);
    program.parse(std::vector<std::string>{parsed.rbegin(), parsed.rend() - 1});
  } catch (const CLI::Success& request) {
    program.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    if (program.remaining_size(/*recurse=*/true) > 0) report_leftover(program);
    throw InputError(fmt::format("{}; see weft {} --help", error.what(), words.at(1)));
  }
  if (line.command == nullptr) throw InputError("give a command; see weft --help");
  return line;
}

}  // namespace weft::cli
