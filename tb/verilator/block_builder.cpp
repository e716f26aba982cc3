#include "weft/tb/verilator/block_builder.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <thread>

#include "bridge_text.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/process.h"

namespace weft {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

Arguments operator+(Arguments front, const Arguments& back) {
  front.insert(front.end(), back.begin(), back.end());
  return front;
}

// The compiler is called directly, since Verilator's makefiles refuse a folder with a space in its
// name. Hidden symbols keep each library's copy of the Verilator runtime to itself.
Arguments compiler_flags() {
  return {"-std=c++17",
          "-O2",
          "-w",
          "-pthread",
          "-fPIC",
          "-fvisibility=hidden",
          "-DVL_USER_STOP",
          "-DVL_USER_FINISH",
          "-DVL_USER_FATAL",
          "-DVL_TIME_CONTEXT",
          "-DVL_PRINTF(...)=fprintf(stderr, __VA_ARGS__)"};
}

Arguments verilator_flags() {
  return {"--cc", "--prefix", "Vblock", "--Mdir", ".", "-O3", "--assert", "--no-timing",
          "-Wno-fatal", "-Wno-lint", "-Wno-style", "-Irtl",
          // Otherwise a backup copy of a file could be simulated in place of the edited one.
          "-Werror-MODDUP",
          // The compiler takes far longer over one huge function than over its parts.
          "--output-split-cfuncs", "1000"};
}

constexpr std::string_view runtime_text =
    "#include \"verilated.cpp\"\n#include \"verilated_threads.cpp\"\n";

bool is_compiled(const fs::path& file) {
  return file.extension() == ".sv" || file.extension() == ".v";
}

std::map<std::string, std::string> read_sources(const fs::path& folder) {
  std::map<std::string, std::string> sources;
  std::error_code no_folder;
  for (const fs::path& file : fs::directory_iterator{folder, no_folder}) {
    const bool is_hidden = file.filename().string().front() == '.';
    if (!is_hidden &&
        (is_compiled(file) || file.extension() == ".svh" || file.extension() == ".vh")) {
      sources[file.filename()] = read_file(file);
    }
  }
  if (sources.empty()) {
    throw InputError(fmt::format("there is no RTL in {}; name a copy of Weft's rtl folder",
                                 quote(folder.string())));
  }
  return sources;
}

std::string first_error(const std::string& output) {
  const std::vector<std::string> lines = split(output, "\n");
  const auto found = std::find_if(lines.begin(), lines.end(), [](const std::string& line) {
    return line.find("%Error") == 0 || line.find("error:") != std::string::npos;
  });
  return found == lines.end() ? lines.front() : *found;
}

/// The pins that the bridge copies, as C++.
std::string pins_header(const RtlModule& module) {
  std::string text;
  for (const auto& [function, pins] : {std::pair{"inputs_of", &module.inputs},
                                       {"outputs_of", &module.outputs},
                                       {"settings_of", &module.settings}}) {
    std::vector<std::string> members;
    for (const RtlPin& pin : *pins) {
      if (pin.bits > 0) members.push_back("block." + pin.name);
    }
    text += fmt::format("inline auto {}(Vblock& block) {{ return std::tie({}); }}\n", function,
                        fmt::join(members, ", "));
  }
  return text;
}

/// Verilator's header declares each pin with its range, as "VL_IN8(&valid_i,1,0)".
void require_pins(const RtlModule& module, const std::string& verilated_header) {
  const RtlModule::Pins clock_and_reset{{"clk_i", 1}, {"rst_ni", 1}};
  for (const auto* pins : {&clock_and_reset, &module.inputs, &module.outputs, &module.settings}) {
    for (const RtlPin& pin : *pins) {
      const std::string declared = fmt::format("&{},{},0", pin.name, pin.bits - 1);
      if (pin.bits == 0 || verilated_header.find(declared) != std::string::npos) continue;
      throw InputError(fmt::format("{} has no pin {} [{}:0]; keep its pins as in Weft's own RTL",
                                   module.name, pin.name, pin.bits - 1));
    }
  }
}

}  // namespace

BlockBuilder::BlockBuilder(const RtlOptions& options)
    : options_(options),
      cache_(options.cache_folder.empty() ? BuildCache::default_folder() : options.cache_folder),
      verilator_(find_program("verilator", "verilator")),
      compiler_(find_program("c++", "g++")) {
  if (options_.rtl_folder.empty()) options_.rtl_folder = bridge::own_rtl_folder;
  sources_ = read_sources(options_.rtl_folder);
  for (const fs::path& tool : {verilator_, compiler_}) {
    tool_versions_ += run_process(tool, {"--version"}).output;
  }
}

std::vector<fs::path> BlockBuilder::libraries_for(const std::vector<RtlModule>& modules) const {
  const std::size_t at_once = std::max(1U, std::thread::hardware_concurrency());
  std::vector<std::future<fs::path>> builds;
  std::vector<fs::path> libraries;
  while (libraries.size() < modules.size()) {
    while (builds.size() < std::min(modules.size(), libraries.size() + at_once)) {
      builds.push_back(
          std::async(std::launch::async, &BlockBuilder::library_for, this, modules[builds.size()]));
    }
    libraries.push_back(builds[libraries.size()].get());
  }
  return libraries;
}

fs::path BlockBuilder::library_for(const RtlModule& module) const {
  Arguments verilate = verilator_flags() + Arguments{"--top-module", module.name};
  for (const std::string& parameter : module.parameters) verilate.push_back("-G" + parameter);
  Arguments inputs{tool_versions_, std::string{bridge::api_text}, std::string{bridge::bridge_text},
                   pins_header(module)};
  Arguments files;
  for (const auto& [name, text] : sources_) {
    inputs = std::move(inputs) + Arguments{name, text};
    // A package must be read before the files that use it.
    const bool is_package = text.find("endpackage") != std::string::npos;
    if (is_compiled(name)) files.insert(is_package ? files.begin() : files.end(), "rtl/" + name);
  }
  verilate = std::move(verilate) + files;
  return cache_.fetch(module.name + ".so", inputs + verilate + compiler_flags(),
                      [&](const fs::path& scratch) { return build(module, verilate, scratch); });
}

fs::path BlockBuilder::build(const RtlModule& module, const Arguments& verilate,
                             const fs::path& scratch) const {
  if (options_.on_build) {
    options_.on_build(fmt::format("{} ({})", module.name, fmt::join(module.parameters, ", ")));
  }
  // Verilator reads a copy, so that what is built is what was hashed, whatever is saved meanwhile.
  fs::create_directory(scratch / "rtl");
  for (const auto& [name, text] : sources_) write_file(scratch / "rtl" / name, text);
  run_step(verilator_, verilate, scratch);
  require_pins(module, read_file(scratch / "Vblock.h"));

  std::string unit{bridge::bridge_text};
  for (const fs::path& file : fs::directory_iterator{scratch}) {
    if (file.extension() == ".cpp")
      unit += fmt::format("#include \"{}\"\n", file.filename().string());
  }
  write_file(scratch / "block.cpp", unit);
  write_file(scratch / "block_pins.h", pins_header(module));
  write_file(scratch / "block_api.h", bridge::api_text);

  const std::string root =
      split(run_process(verilator_, {"--getenv", "VERILATOR_ROOT"}).output, "\n")[0];
  const Arguments flags =
      compiler_flags() + Arguments{"-I" + root + "/include", "-I" + root + "/include/vltstd"};
  auto runtime = std::async(std::launch::async, [&] { return runtime_object(flags); });
  run_step(compiler_, flags + Arguments{"-c", "block.cpp"}, scratch);
  run_step(compiler_, {"-shared", "-pthread", "block.o", runtime.get(), "-o", "block.so"}, scratch);
  return scratch / "block.so";
}

/// Verilator's runtime takes longer to compile than a block does, and is the same for all.
fs::path BlockBuilder::runtime_object(const Arguments& flags) const {
  const Arguments inputs = flags + Arguments{tool_versions_, std::string{runtime_text}};
  return cache_.fetch("runtime.o", inputs, [&](const fs::path& scratch) {
    write_file(scratch / "runtime.cpp", runtime_text);
    run_step(compiler_, flags + Arguments{"-c", "runtime.cpp"}, scratch);
    return scratch / "runtime.o";
  });
}

void BlockBuilder::run_step(const fs::path& program, const Arguments& arguments,
                            const fs::path& scratch) const {
  const ProcessResult result = run_process(program, arguments, scratch);
  if (result.exit_status != 0) {
    throw InputError(fmt::format("{} could not build the RTL in {}: {}",
                                 program.filename().string(), quote(options_.rtl_folder.string()),
                                 first_error(result.output)));
  }
}

}  // namespace weft
