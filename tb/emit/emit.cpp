#include "weft/tb/emit/emit.h"

#include <fmt/format.h>

#include <algorithm>
#include <regex>

#include "weft/base/hash.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/tb/footprint.h"
#include "weft/tb/settings/keys.h"
#include "weft/tb/settings/toml_file.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/tb/verilator/rtl_files.h"
#include "weft/tb/verilator/toolchain.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view design_file_name = "verify.toml";

void require_module_name(const std::string& name) {
  constexpr std::size_t most_letters = 100;
  // The top's own pins, and the keywords that someone might take for a name.
  const std::regex taken{
      "aclk|aresetn|eureka|unused|[sm]_axis_t.*|bind|cell|checker|class|config|cross|design|"
      "instance|"
      "interconnect|interface|library|logic|module|package|program|table|wire"};
  if (name.size() > most_letters || !std::regex_match(name, std::regex{"[A-Za-z_]\\w*"}))
    throw InputError(
        fmt::format("{} cannot name a module; use letters, digits and _", quote(name)));
  if (std::regex_match(name, taken))
    throw InputError(fmt::format("{} is a keyword or a pin; give the top another name", name));
}

std::vector<std::string> contract_of(const Settings& settings) {
  if (settings.is_afn()) {
    return {
        "Node n has part n of each pin: pin[n*Width +: Width]. A call is a beat on s_axis, with",
        "the opcode in tuser and the argument in tdest. Its result is a packet on m_axis, with",
        "the error in tuser. weft_afn_interface has the contract. The reset is synchronous."};
  }
  std::vector<std::string> lines{
      "Endpoint e has part e of each pin: pin[e*Width +: Width]. A packet goes to the endpoint",
      "in the tdest of its first beat, and is dropped if there is none. It comes out whole and",
      "in order, with its tuser. The reset is synchronous."};
  if (const unsigned lanes = settings.fabric.lanes(); lanes > 1) {
    lines.push_back(
        fmt::format("Here a node has {0} parts, one for each lane, from part {0} * node.", lanes));
    lines.emplace_back("Packets keep their order only within a lane.");
  }
  return lines;
}

Netlist netlist_of(const Settings& settings) {
  if (!settings.design.empty())
    throw InputError("only Weft's own blocks can be emitted or synthesised; remove design");
  // Only a bus has fewer blocks than half its endpoints, and that is small.
  require_emittable(settings.fabric.endpoints / 2, 0);
  const Network network = build_network_for(Settings{settings.fabric});
  require_emittable(network.switches, network.table_entries());
  return build_netlist(network, settings.fabric,
                       permutation_of(settings.workload, settings.fabric));
}

/// In an FNN, a source's packets for a node all arrive on one of its lanes, and a lane with no
/// cable gets none.
std::string lane_rules_of(const Netlist& netlist) {
  std::vector<bool> is_reached(netlist.streams());
  for (Endpoint source = 0; source < netlist.endpoints(); ++source) {
    for (Endpoint node = 0; node < netlist.endpoints(); ++node) {
      const Terminal sink = far_end(netlist, channels_on_path(netlist, source, node).back());
      is_reached[top_port_of(netlist.stream_of(sink), netlist)] = true;
    }
  }
  std::string forbidden;
  for (StreamId output = 0; output < netlist.streams(); ++output) {
    for (StreamId input = 0; !is_reached[output] && input < netlist.streams(); ++input)
      forbidden += fmt::format("{}[{}, {}],", input % 8 == 0 ? "\n  " : " ", input, output);
  }
  return "routes = \"by-input\"\n" + (forbidden.empty() ? "" : "forbid = [" + forbidden + "\n]\n");
}

std::string design_file_for(const Emitted& emitted, const Settings& settings) {
  std::vector<std::string> files;
  for (const fs::path& file : emitted.files) files.push_back(toml_string(file.filename().string()));
  return fmt::format(
      "version = 1\nfiles = [{}]\ntop = {}\nunmapped = \"drop\"\ndest-beats = \"first\"\n{}",
      fmt::join(files, ", "), toml_string(emitted.top),
      settings.fabric.lanes() > 1 ? lane_rules_of(netlist_of(settings)) : "");
}

/// Replaces or removes only files that are still as an earlier call wrote them.
void write_folder(const fs::path& folder, RtlFiles files) {
  const fs::path ledger = folder / ".weft-emitted";
  const auto entry_for = [](const std::string& name, const std::string& text) {
    return hash_of({name, text}) + "\n";
  };
  const std::string earlier = fs::exists(ledger) ? read_file(ledger) : "";
  std::vector<fs::path> stale;
  for (const fs::path& file : files_in(folder)) {
    const auto own = files.texts.find(file.filename());
    const bool is_wanted = own != files.texts.end();
    if (!is_wanted && !is_rtl_file(file) && file.filename() != design_file_name) continue;
    const std::string text = read_file(file);
    const bool is_untouched = contains(earlier, entry_for(file.filename(), text));
    if (!is_wanted && is_untouched) stale.push_back(file);
    if (!is_wanted || is_untouched || text == own->second) continue;
    throw InputError(fmt::format(
        "that would overwrite {}, which is not as emit left it; remove it, or name a new folder",
        quote(file.string())));
  }
  std::string entries;
  for (const auto& [name, text] : files.texts) entries += entry_for(name, text);
  files.texts[ledger.filename()] = entries;
  files.write_into(folder);
  for (const fs::path& file : stale) fs::remove(file);
}

}  // namespace

const KeysOf<EmitSettings>& emit_keys() {
  static const KeysOf<EmitSettings> table{
      {"output", KeyGroup::Run, Arity::One, "FOLDER", "Where the files go",
       [](EmitSettings& emit, const Assignment& given) { emit.folder = given.path(); }, "-o"},
      {"top", KeyGroup::Run, Arity::One, "MODULE", "The top module's name (as weft_omega8)",
       [](EmitSettings& emit, const Assignment& given) {
         require_module_name(emit.top = given.value());
       }},
  };
  return table;
}

EmitSettings read_emit_settings(const std::string& fabric, const Assignments& options) {
  const auto [own, others] = sort_out(options, emit_keys());
  EmitSettings settings{read_settings(fabric, others, Purpose::Rtl)};
  if (!settings.fabric.is_afn()) require_none_for_afn(others, "emit the fabric afn:N for one");
  for (const Assignment& given : own) assign(settings, given, emit_keys());
  return settings;
}

TopModule top_module_of(const Settings& settings) {
  return settings.is_afn() ? top_module_of(AfnTree{settings.sized_afn()})
                           : top_module_of(netlist_of(settings));
}

Emitted emit(const EmitSettings& settings, const std::string& command) {
  const auto& [fabric, folder, given_name] = settings;
  if (folder.empty()) throw InputError("there is no folder to write; add -o FOLDER");
  const std::string title = name_of(fabric.fabric);
  const std::string name =
      given_name.empty() ? "weft_" + plain_name(replace_all(title, ":", "")) : given_name;
  require_module_name(name);
  TopModule top = top_module_of(fabric);
  top.pins.name = name;
  top.comment = {title + ", with AXI4-Stream endpoints."};
  if (!command.empty()) top.comment.push_back(std::string{command_mark} + command);
  top.comment.emplace_back();
  for (const std::string& line : contract_of(fabric)) top.comment.push_back(line);

  RtlFiles rtl{fabric.rtl_folder};
  std::vector<std::string> modules;
  for (const RtlModule& module : top.modules) modules.push_back(module.name);
  rtl.keep_only_for(modules);
  for (const auto& [file, text] : rtl.texts) {
    if (file == name + ".sv" || contains(text, "module " + name + " "))
      throw InputError(fmt::format("{} is taken by a block; give the top another name", name));
  }
  const std::vector<std::string> listed = rtl.compiled() + Arguments{name + ".sv"};
  rtl.texts[listed.back()] = verilog_of(top);

  Emitted emitted{name, {}, folder / file_list_name, {}, top.instances.size()};
  for (const std::string& file : listed) emitted.files.push_back(folder / file);
  if (!fabric.is_afn() && top.pins.inputs[Valid].bits <= logic::max_ports) {
    emitted.design_file = folder / design_file_name;
    rtl.texts[std::string{design_file_name}] = design_file_for(emitted, fabric);
  }
  rtl.texts[std::string{file_list_name}] = fmt::format("{}\n", fmt::join(listed, "\n"));
  write_folder(folder, std::move(rtl));
  return emitted;
}

}  // namespace weft
