#include "options.h"

#include <fmt/format.h>

#include <array>

#include "commands.h"
#include "weft/tb/design/design_keys.h"
#include "weft/tb/emit/emit.h"
#include "weft/tb/program/program_settings.h"
#include "weft/tb/regress/regress_options.h"
#include "weft/tb/settings/fnn_settings.h"
#include "weft/tb/settings/keys.h"
#include "weft/tb/sweep/sweep_settings.h"
#include "weft/tb/verify/verify_settings.h"
#include "weft/topology/families/families.h"

namespace weft::cli {
namespace {

constexpr std::array<const char*, 12> group_titles{"Hardware",
                                                   "Traffic",
                                                   "Run",
                                                   "Waits",
                                                   "Waveform",
                                                   "Your RTL",
                                                   "Its ports and rules",
                                                   "Test",
                                                   "Suite",
                                                   "Sweep",
                                                   "Aggregate Function Network",
                                                   "Program"};

template <class Target>
void add_key(CLI::App& app, const KeyOf<Target>& key, CommandLine& line) {
  const std::string flag = fmt::format("--{}", key.name);
  const std::string shown = key.short_option.empty() ? flag : std::string{key.short_option};
  const auto assign = [&line, &key, shown](const std::vector<std::string>& values) {
    line.options.push_back({std::string{key.name}, values, shown});
  };
  CLI::Option* option = nullptr;
  if (key.arity == Arity::Flag) {
    option = app.add_flag_function(
        flag, [=](std::int64_t count) { assign({count > 0 ? "true" : "false"}); });
  } else {
    const bool is_list = key.arity == Arity::Many;
    option = app.add_option(shown == flag ? flag : shown + "," + flag,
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

template <class Target>
void add_keys(CLI::App& app, const KeysOf<Target>& table, CommandLine& line) {
  for (const KeyOf<Target>& key : table) add_key(app, key, line);
}

void add_run_keys(CLI::App& app, CommandLine& line, bool (*takes)(const Key&)) {
  for (const Key& key : keys()) {
    if (takes(key)) add_key(app, key, line);
  }
}

template <class Table>
std::string with_names(std::string help, const Table& table) {
  constexpr std::size_t names_on_a_line = 6;
  for (std::size_t index = 0; index < table.size(); ++index) {
    help += fmt::format("{}{}", index % names_on_a_line == 0 ? "\n  " : " ", table[index].name);
  }
  return help;
}

std::string fabric_help() {
  return with_names(
      "FAMILY:SIZE[,KEY=VALUE...], as omega:8 or mesh:8x8,vcs=2,\nor a TOML file. The families "
      "are:",
      families);
}

template <class Value>
void add_operand(CLI::App& app, const char* name, Value& value, const std::string& help) {
  app.add_option(name, value, help)->required()->type_name("");
}

bool shapes_routes(const Key& key) {
  return key.group == KeyGroup::Hardware || key.name == "traffic" || key.name == "seed";
}

bool shapes_hardware(const Key& key) {
  return shapes_routes(key) || key.name == "fan-in" || starts_with(key.name, "group") ||
         key.name == "rtl-dir";
}

void add_cosim(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabric, fabric_help());
  add_run_keys(app, line,
               [](const Key& key) { return key.name != "engine" && key.group != KeyGroup::Rtl; });
}

void add_run(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabric, fabric_help());
  add_keys(app, keys(), line);
}

void add_info(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabrics, fabric_help());
  app.add_option("--dot", line.dot, "Draw the fabric for Graphviz")->type_name("FILE");
  app.add_option("--svg", line.svg, "Draw the fabric as a picture")->type_name("FILE");
  app.add_flag("--area", line.area, "Count cells and flip-flops, with Yosys");
  add_run_keys(app, line, [](const Key& key) {
    return shapes_hardware(key) || starts_with(key.name, "hotspot");
  });
}

void add_emit(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabric, fabric_help());
  add_keys(app, emit_keys(), line);
  add_run_keys(app, line, shapes_hardware);
}

void add_route(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabric, fabric_help());
  add_operand(app, "SRC", line.source, "An endpoint, as 2 or 0b010");
  add_operand(app, "DST", line.destination, "Another");
  add_run_keys(app, line, shapes_routes);
}

void add_sweep(CLI::App& app, CommandLine& line) {
  add_operand(app, "FABRIC", line.fabrics, fabric_help());
  add_keys(app, sweep_keys(), line);
  add_run_keys(app, line, sweep_takes);
  app.footer("A list of values, as in --depth 2,4,8, makes a curve for each.");
}

void add_verify(CLI::App& app, CommandLine& line) {
  app.add_option("FILE", line.files, "Verilog or SystemVerilog, or a TOML file of the design")
      ->type_name("");
  add_keys(app, design_keys(), line);
  add_keys(app, verify_keys(), line);
  add_run_keys(app, line, takes_run_key);
  app.footer("Traffic options replace the full test, and --depth and --arbiter are the model's.");
}

void add_regress(CLI::App& app, CommandLine& line) {
  add_operand(app, "SUITE", line.suite, "A TOML file of cases");
  add_keys(app, regress_keys(), line);
}

void add_program(CLI::App& app, CommandLine& line) {
  add_operand(app, "NAME", line.program, with_names("One of:", algorithms));
  add_operand(app, "FABRIC", line.fabric, fabric_help());
  add_keys(app, program_keys(), line);
  add_run_keys(app, line, program_takes);
}

void add_fnn_design(CLI::App& app, CommandLine& line) { add_keys(app, fnn_design_keys(), line); }

void add_fnn_check(CLI::App& app, CommandLine& line) {
  add_operand(app, "FILE", line.fabric, "A TOML file of the wiring");
  for (const KeyOf<FnnSettings>& key : fnn_design_keys()) {
    if (fnn_check_takes(key)) add_key(app, key, line);
  }
}

struct Command {
  std::string_view name;
  std::string_view help;
  int (*execute)(const CommandLine&);  // null if it only holds further commands
  void (*add_options)(CLI::App&, CommandLine&);
};

void add_command(CLI::App& parent, const Command& command, CommandLine& line) {
  CLI::App& app = *parent.add_subcommand(std::string{command.name}, std::string{command.help});
  app.add_flag("--json", line.json, "Print one JSON object");
  command.add_options(app, line);
  if (command.execute != nullptr) app.callback([&] { line.command = command.execute; });
}

constexpr std::array<Command, 2> fnn_commands{{
    {"design", "Find a wiring with the fewest switches", fnn_design_command, add_fnn_design},
    {"check", "Verify a wiring, and list or draw it", fnn_check_command, add_fnn_check},
}};

void add_fnn(CLI::App& app, CommandLine& line) {
  for (const Command& command : fnn_commands) add_command(app, command, line);
  app.require_subcommand(1);
}

void add_import_booksim(CLI::App& app, CommandLine& line) {
  add_operand(app, "FILE", line.fabric, "A BookSim 2 configuration");
  app.add_option("SETTING", line.files, "As on BookSim's command line: k=4")->type_name("");
  app.add_option("-o,--output", line.output, "Write the TOML there, and list what differs")
      ->type_name("FILE");
}

constexpr std::array<Command, 1> import_commands{
    {{"booksim", "Convert a configuration, and its anynet file", import_booksim_command,
      add_import_booksim}}};

void add_import(CLI::App& app, CommandLine& line) {
  add_command(app, import_commands[0], line);
  app.require_subcommand(1);
}

constexpr std::array<Command, 11> commands{{
    {"cosim", "Run the SystemC model and the Verilated RTL in lockstep", cosim_command, add_cosim},
    {"run", "Simulate a fabric on one engine", run_command, add_run},
    {"info", "Measure, compare or draw fabrics", info_command, add_info},
    {"route", "Show the path from a source to a destination", route_command, add_route},
    {"sweep", "Find saturation, and latency against load", sweep_command, add_sweep},
    {"verify", "Test your own switch RTL", verify_command, add_verify},
    {"regress", "Run a suite of tests on all cores", regress_command, add_regress},
    {"emit", "Write a whole fabric as SystemVerilog", emit_command, add_emit},
    {"program", "Run a parallel algorithm over a fabric", program_command, add_program},
    {"fnn", "Design or check a Flat Neighborhood Network", nullptr, add_fnn},
    {"import", "Convert another tool's file", nullptr, add_import},
}};

}  // namespace

void add_commands(CLI::App& program, CommandLine& line) {
  for (const Command& command : commands) add_command(program, command, line);
}

}  // namespace weft::cli
