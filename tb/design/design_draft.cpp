#include "weft/tb/design/design_draft.h"

#include <fmt/format.h>

#include "weft/tb/settings/toml_file.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::string line_of(std::string_view key, std::vector<std::string> values) {
  for (std::string& value : values) value = toml_string(value);
  if (values.empty()) return "";
  if (values.size() == 1) return fmt::format("{} = {}\n", key, values[0]);
  return fmt::format("{} = [{}]\n", key, fmt::join(values, ", "));
}

std::string sources_text(const RtlSources& sources, const fs::path& folder) {
  const auto paths = [&](std::string_view key, const RtlSources::Paths& list) {
    std::vector<std::string> relative;
    for (const fs::path& path : list) {
      relative.push_back(
          path.is_absolute() ? path : fs::proximate(fs::absolute(path), fs::absolute(folder)));
    }
    return line_of(key, relative);
  };
  // The paths within a list were relative to the current folder.
  RtlSources::Paths libraries = sources.library_folders;
  if (!sources.file_lists.empty()) libraries.emplace_back(".");
  return paths("files", sources.files) + line_of("top", {sources.top}) +
         paths("file-list", sources.file_lists) + paths("include", sources.include_folders) +
         paths("library", libraries) + line_of("define", sources.defines) +
         line_of("verilator-arg", sources.arguments);
}

std::string side_text(const SideSpec& side, std::string_view title) {
  std::string text = fmt::format("\n[{}]\n", title);
  for (const auto& [name, role] : role_names) {
    if (side.has(role)) {
      text += line_of(name, side.pins.at(role).terms);
    } else if (role == Role::Valid || role == Role::Data || role == Role::Last ||
               role == Role::Dest || (role == Role::Ready && !side.has(Role::Credit))) {
      text += fmt::format("# {} = \"PIN\"\n", name);
    }
  }
  if (side.has(Role::Credit)) text += "# credits = 4  # that a sender starts with, for each VC\n";
  return text;
}

std::string pins_text(const RtlModule::Pins& pins, std::string_view direction) {
  std::string text;
  for (const RtlPin& pin : pins) {
    text += toml_comment(fmt::format("  {:<6} {}: {}{}", direction, pin.name,
                                     pin.elements() > 1 ? fmt::format("{} x ", pin.elements()) : "",
                                     counted(pin.bits, "bit")));
  }
  return text;
}

}  // namespace

std::string draft_of(const DesignSpec& design, const RtlModule& module,
                     const std::vector<std::string>& doubts, const fs::path& folder) {
  std::string text = toml_comment("A draft, for: weft verify THIS_FILE. To be settled:");
  for (const std::string& doubt : doubts) text += toml_comment("  " + doubt);
  text += toml_comment("The pins of " + module.name + ":") + pins_text(module.inputs, "input") +
          pins_text(module.outputs, "output") +
          toml_comment(
              R"(A role takes "PIN", "PIN[HIGH:LOW]" of each port's share, "s{}_PIN", or a list.)");

  text += "\nversion = 1\n" + sources_text(design.sources, folder);
  for (const auto& [key, pins] : {std::pair{"clock", &design.clock}, {"reset", &design.reset}}) {
    text += (*pins)->terms.empty() ? fmt::format("# {} = \"PIN\"\n", key)
                                   : line_of(key, (*pins)->terms);
  }
  text += design.is_reset_low ? line_of("reset-active", {*design.is_reset_low ? "low" : "high"})
                              : "# reset-active = \"low\"\n";
  text += design.vcs > 1 ? fmt::format("vcs = {}\n", design.vcs) : "# vcs = 2\n";
  text += design.drops_unmapped ? "unmapped = \"drop\"\n" : "";
  text += "# routes = [0, 1, \"2-7\"]  # each output's destinations, or \"by-input\"\n";

  text += "\n[parameters]\n";
  for (const auto& [name, value] : design.sources.parameters)
    text += line_of(toml_string(name), {value});
  return text + side_text(design.inputs, "inputs") + side_text(design.outputs, "outputs") +
         "\n[constants]\n# PIN = 1\n";
}

}  // namespace weft
