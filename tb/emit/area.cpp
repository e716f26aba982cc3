#include "weft/tb/emit/area.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/tb/emit/emit.h"
#include "weft/tb/verilator/rtl_files.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

/// One of `instances` alone, with its settings tied and its other pins brought out.
TopModule alone(const TopModule& top, const std::vector<const TopModule::Instance*>& instances) {
  const RtlModule& module = top.modules[instances.front()->module];
  TopModule wrapper;
  wrapper.pins = {"block", {}, module.inputs, module.outputs, {}};
  wrapper.widths = top.widths;
  wrapper.modules = {module};
  TopModule::Instance& own = wrapper.instances.emplace_back(
      TopModule::Instance{"own", 0, instances[instances.size() / 2]->settings, {}});
  for (std::size_t pin = 0; pin < own.settings.size(); ++pin) {
    if (!own.settings[pin].shared_as.empty()) own.settings[pin] = instances.front()->settings[pin];
  }
  for (const RtlPin& pin : module.inputs) own.inputs.push_back({pin.name});
  for (std::size_t pin = 0; pin < module.outputs.size(); ++pin)
    wrapper.outputs.push_back({wrapper.wire(0, pin)});
  return wrapper;
}

class Synthesiser {
 public:
  Synthesiser(const fs::path& rtl_folder, OnBuild on_build)
      : yosys_(find_program("yosys", "yosys")),
        version_(run_process(yosys_, {"-V"}).output),
        cache_(BuildCache::default_folder()),
        rtl_(rtl_folder),
        on_build_(std::move(on_build)) {}

  Area area_of(const TopModule& wrapper) const {
    const RtlModule& module = wrapper.modules.front();
    RtlFiles rtl = rtl_;
    rtl.keep_only_for({module.name});
    rtl.texts["block.sv"] = verilog_of(wrapper);
    const Arguments arguments =
        Arguments{
            "-q",
            "-f",
            "verilog -sv -defer",
            "-p",
            "synth -flatten -top block; tee -o cells.json stat -json; tee -o path.txt ltp -noff",
            "--"} +
        rtl.compiled();
    Arguments inputs = arguments + Arguments{version_};
    for (const auto& [name, text] : rtl.texts) inputs.push_back(text);
    const std::vector<std::string> figures =
        split(read_file(cache_.fetch("area.txt", inputs,
                                     [&](const fs::path& scratch) {
                                       if (on_build_) on_build_(describe(module));
                                       rtl.write_into(scratch);
                                       return synthesise(arguments, scratch);
                                     })),
              " ");
    return {parse_count(figures.at(0)), parse_count(figures.at(1)), parse_count32(figures.at(2))};
  }

 private:
  /// Returns a file of the three figures.
  fs::path synthesise(const Arguments& arguments, const fs::path& scratch) const {
    const ProcessResult result = run_process(yosys_, arguments, scratch);
    std::smatch depth;
    const std::string path = result.exit_status == 0 ? read_file(scratch / "path.txt") : "";
    if (!std::regex_search(path, depth, path_length_))
      throw InputError("yosys could not synthesise the RTL: " + result.output);
    const auto design = nlohmann::json::parse(read_file(scratch / "cells.json")).at("design");
    std::uint64_t flip_flops = 0;
    for (const auto& [type, count] : design.at("num_cells_by_type").items())
      flip_flops += contains(type, "DFF") ? count.get<std::uint64_t>() : 0;
    write_file(scratch / "area.txt",
               fmt::format("{} {} {}", design.at("num_cells").dump(), flip_flops, depth.str(1)));
    return scratch / "area.txt";
  }

  fs::path yosys_;
  std::string version_;
  BuildCache cache_;
  RtlFiles rtl_;
  OnBuild on_build_;
  std::regex path_length_{R"(length=(\d+))"};  // threads that compile one race in the locale
};

}  // namespace

FabricArea measure_area(const Settings& settings, const OnBuild& on_build) {
  const Synthesiser synthesiser{settings.rtl_folder, on_build};
  const TopModule top = top_module_of(settings);
  std::vector<std::vector<const TopModule::Instance*>> by_module(top.modules.size());
  for (const TopModule::Instance& instance : top.instances)
    by_module[instance.module].push_back(&instance);
  const std::vector<Area> areas = on_all_cores(top.modules.size(), [&](std::size_t module) {
    return synthesiser.area_of(alone(top, by_module[module]));
  });
  FabricArea area;
  for (std::size_t module = 0; module < areas.size(); ++module) {
    const std::uint64_t count = by_module[module].size();
    area.blocks.push_back(
        {top.modules[module].name, top.modules[module].parameters, count, areas[module]});
    area.total.cells += count * areas[module].cells;
    area.total.flip_flops += count * areas[module].flip_flops;
    area.total.logic_depth = std::max(area.total.logic_depth, areas[module].logic_depth);
  }
  return area;
}

}  // namespace weft
