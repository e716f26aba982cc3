#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "weft/tb/run.h"
#include "weft/tb/verilator/verilated_design.h"

namespace weft::cli {

using Json = nlohmann::ordered_json;

inline Json json_of(const std::optional<double>& number) { return number ? Json(*number) : Json{}; }

inline Json json_of(const std::optional<Latency>& latency) {
  if (!latency) return nullptr;
  return {
      {"mean", latency->mean}, {"p50", latency->p50}, {"p99", latency->p99}, {"max", latency->max}};
}

inline Json json_of(const std::vector<FileRead>& files) {
  Json list = Json::array();
  for (const FileRead& file : files)
    list.push_back({{"path", file.path.string()}, {"hash", file.hash}});
  return list;
}

/// Bytes of a user's text that are not UTF-8 are replaced, so that the output is always JSON.
inline void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace));
}

}  // namespace weft::cli
