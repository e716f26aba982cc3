#include "command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>

#include "commands.h"
#include "weft/tb/settings/keys.h"
#include "weft/topology/families/families.h"

namespace weft::cli {
namespace {

struct Command {
  std::string_view name;
  std::string_view help;
  int (*execute)(const CommandLine&);
  bool (*takes)(const Key&);
};

constexpr std::array<Command, 4> commands{{
    {"cosim", "Run the SystemC model and the Verilated RTL in lockstep", cosim_command,
     [](const Key& key) { return key.name != "engine"; }},
    {"run", "Simulate a fabric on one engine", run_command, [](const Key&) { return true; }},
    {"info", "Measure, compare or draw fabrics", info_command,
     [](const Key& key) {
       return key.group == Key::Group::Hardware || key.name == "traffic" || key.name == "seed" ||
              key.name == "hotspot" || key.name == "hotspot-fraction";
     }},
    {"route", "Show the path from a source to a destination", route_command,
     [](const Key& key) {
       return key.group == Key::Group::Hardware || key.name == "traffic" || key.name == "seed";
     }},
}};

constexpr std::array<const char*, 3> group_titles{"Hardware", "Traffic", "Run"};

void add_key(CLI::App& app, const Key& key, CommandLine& line) {
  const std::string flag = fmt::format("--{}", key.name);
  const auto assign = [&line, &key, flag](const std::vector<std::string>& values) {
    line.options.push_back({std::string{key.name}, values, flag});
  };
  CLI::Option* option = nullptr;
  if (key.arity == Key::Arity::Flag) {
    option = app.add_flag_function(
        flag, [=](std::int64_t count) { assign({count > 0 ? "true" : "false"}); });
  } else {
    const bool is_list = key.arity == Key::Arity::Many;
    option = app.add_option(flag,
                            [=](const CLI::results_t& values) {
                              assign(values);
                              return true;
                            })
                 ->type_name(std::string{key.placeholder})
                 ->multi_option_policy(is_list ? CLI::MultiOptionPolicy::TakeAll
                                               : CLI::MultiOptionPolicy::TakeLast);
  }
  option->description(std::string{key.help})->group(group_titles[static_cast<int>(key.group)]);
}

std::string fabric_help() {
  constexpr std::size_t names_on_a_line = 6;
  std::string help =
      "FAMILY:SIZE[,KEY=VALUE...], as omega:8 or mesh:8x8,vcs=2,\nor a TOML file. The families "
      "are:";
  for (std::size_t index = 0; index < families.size(); ++index) {
    help += fmt::format("{}{}", index % names_on_a_line == 0 ? "\n  " : " ", families[index].name);
  }
  return help;
}

void add_command(CLI::App& program, const Command& command, CommandLine& line) {
  CLI::App& app = *program.add_subcommand(std::string{command.name}, std::string{command.help});
  const bool is_info = command.execute == info_command;
  (is_info ? app.add_option("FABRIC", line.fabrics) : app.add_option("FABRIC", line.fabric))
      ->description(fabric_help())
      ->required()
      ->type_name("");
  if (is_info) {
    app.add_option("--dot", line.dot, "Draw the fabric for Graphviz")->type_name("FILE");
    app.add_option("--svg", line.svg, "Draw the fabric as a picture")->type_name("FILE");
  }
  if (command.execute == route_command) {
    app.add_option("SRC", line.source, "An endpoint, as 2 or 0b010")->required()->type_name("");
    app.add_option("DST", line.destination, "Another")->required()->type_name("");
  }
  app.add_flag("--json", line.json, "Print one JSON object");
  for (const Key& key : keys()) {
    if (command.takes(key)) add_key(app, key, line);
  }
  app.callback([&] { line.command = command.execute; });
}

/// The parser only says that something was left over, so this finds what, and suggests a mend.
[[noreturn]] void report_leftover(const CLI::App& program) {
  const std::string word = program.remaining(/*recurse=*/true).front();
  std::vector<std::string> flags;
  for (const CLI::App* app : program.get_subcommands()) {
    for (const CLI::Option* option : app->get_options()) {
      if (option->nonpositional()) flags.push_back(option->get_name());
    }
  }
  if (flags.empty()) find_named("command", word, commands);
  if (word.substr(0, 1) == "-" && !flags.empty()) {
    const std::string name = word.substr(0, word.find('='));
    throw InputError(fmt::format("unknown option {}; {}", quote(name),
                                 suggest(name, {flags.begin(), flags.end()})));
  }
  throw InputError(fmt::format("{} is out of place; see weft --help", quote(word)));
}

}  // namespace

std::optional<CommandLine> parse_command_line(const std::vector<std::string>& words) {
  CommandLine line;
  line.words = words;
  CLI::App program{"Weft simulates switch fabrics, and checks them against their RTL.", "weft"};
  program.get_formatter()->column_width(36);
  program.set_version_flag("--version", "weft " WEFT_VERSION);
  for (const Command& command : commands) add_command(program, command, line);
  program.footer(
      "Example:\n  weft cosim omega:8 --send 0b010:0b111 --send 0b110:0b100 --vcd blocking.vcd");
  program.require_subcommand(0, 1);
  try {
    program.parse(std::vector<std::string>{words.rbegin(), words.rend() - 1});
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
