#include "weft/tb/verilator/verilated_pins.h"

#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "weft/base/text.h"

namespace weft {
namespace {

std::vector<unsigned> numbers_in(std::string_view text) {
  std::vector<unsigned> numbers;
  for (const std::string& part : split(text, "[](),:<>/*;")) {
    const std::size_t digits = starts_with(part, "-") ? 1 : 0;
    if (part.size() > digits && part.find_first_not_of("0123456789", digits) == std::string::npos) {
      numbers.push_back(static_cast<unsigned>(std::stoi(part)));
    }
  }
  return numbers;
}

/// Verilator writes a character that C++ does not allow as "__0" and its code.
std::string rtl_name_of(std::string name) {
  name = replace_all(name, "__SYM__", "");
  for (std::size_t at = 0; (at = name.find("__0", at)) != std::string::npos; ++at) {
    name.replace(at, 5, 1, static_cast<char>(std::stoi(name.substr(at + 3, 2), nullptr, 16)));
  }
  return name;
}

RtlPin pin_named_in(const std::string& line) {
  const std::size_t start = line.find('&') + 1;
  RtlPin pin;
  pin.cpp_name = line.substr(start, line.find_first_of(",);", start) - start);
  pin.name = rtl_name_of(pin.cpp_name);
  return pin;
}

/// "VL_IN8(&valid,3,0);" or "VL_OUTW((&data)[2][3],99,0,4);"
RtlPin read_macro(const std::string& line) {
  RtlPin pin = pin_named_in(line);
  const std::size_t range = line.find(',');
  const std::vector<unsigned> ends = numbers_in(line.substr(range));
  pin.bits = ends[0] - ends[1] + 1;
  pin.dimensions = numbers_in(line.substr(0, range));
  return pin;
}

/// "VlUnpacked<VlUnpacked<VlWide<4>/*99:0*/, 3>, 2> &data;"
RtlPin read_template(const std::string& line) {
  RtlPin pin = pin_named_in(line);
  const std::vector<unsigned> numbers = numbers_in(line.substr(line.find("/*")));
  pin.bits = numbers[0] - numbers[1] + 1;
  pin.dimensions = {numbers.rbegin(), numbers.rend() - 2};
  return pin;
}

std::set<std::string> outputs_in(const std::string& syntax_tree) {
  std::set<std::string> outputs;
  const nlohmann::json tree = nlohmann::json::parse(syntax_tree);
  for (const nlohmann::json& module : tree.at("modulesp")) {
    for (const nlohmann::json& item : module.value("stmtsp", nlohmann::json::array())) {
      if (item.value("isPrimaryIO", false) && item.value("direction", "") == "OUTPUT") {
        outputs.insert(item.value("name", ""));
      }
    }
  }
  return outputs;
}

}  // namespace

RtlModule read_verilated_pins(const std::string& header,
                              const std::function<std::string()>& syntax_tree) {
  RtlModule module;
  std::optional<std::set<std::string>> outputs;
  for (const std::string& line : split(header, "\n")) {
    if (starts_with(line, "VL_IN") || starts_with(line, "VL_OUT")) {
      (starts_with(line, "VL_OUT") ? module.outputs : module.inputs).push_back(read_macro(line));
    } else if (starts_with(line, "VlUnpacked<") && contains(line, "/*") && contains(line, "&")) {
      if (!outputs) outputs = outputs_in(syntax_tree());
      const RtlPin pin = read_template(line);
      (outputs->count(pin.name) != 0 ? module.outputs : module.inputs).push_back(pin);
    }
  }
  lay_out_pins(module);
  return module;
}

}  // namespace weft
