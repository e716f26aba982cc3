#include "weft/tb/verify/routes.h"

#include <fmt/format.h>

namespace weft {

std::vector<std::pair<unsigned, unsigned>> Routes::pairs() const {
  std::vector<std::pair<unsigned, unsigned>> joined;
  for (unsigned input = 0; input < tables_.size(); ++input) {
    for (unsigned output = 0; output < dropped(); ++output) {
      if (joins(input, output)) joined.emplace_back(input, output);
    }
  }
  return joined;
}

std::vector<std::string> Routes::describe() const {
  Table shared;
  bool do_inputs_agree = true;
  for (const Table& table : tables_) {
    for (const auto& [dest, output] : table) {
      do_inputs_agree &= shared.emplace(dest, output).first->second == output;
    }
  }
  if (do_inputs_agree) return {describe(shared)};
  std::vector<std::string> lines;
  lines.reserve(tables_.size());
  for (const Table& table : tables_) {
    lines.push_back(fmt::format("input {}: {}", lines.size(), describe(table)));
  }
  return lines;
}

std::string Routes::describe(const Table& table) const {
  constexpr std::size_t most_ranges = 4;
  std::map<unsigned, std::vector<RouteRange>> ranges;
  for (const auto& [dest, output] : table) {
    std::vector<RouteRange>& own = ranges[output];
    if (own.empty() || own.back().high + 1 != dest) own.push_back({dest, dest, output});
    own.back().high = dest;
  }
  const auto number = [](std::uint64_t dest) {
    return dest < 1024 ? fmt::to_string(dest) : fmt::format("{:#x}", dest);
  };
  std::vector<std::string> parts;
  for (const auto& [output, own] : ranges) {
    std::vector<std::string> shown;
    for (const RouteRange& range : own) {
      shown.push_back(number(range.low) + (range.high > range.low ? "-" + number(range.high) : ""));
    }
    if (shown.size() > most_ranges) shown.resize(most_ranges), shown.back() = "...";
    parts.push_back(fmt::format("{}→{}", fmt::join(shown, ","),
                                output == dropped() ? "dropped" : fmt::to_string(output)));
  }
  return fmt::to_string(fmt::join(parts, "  "));
}

}  // namespace weft
