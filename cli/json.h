#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>

namespace weft::cli {

using Json = nlohmann::ordered_json;

/// Bytes of a user's text that are not UTF-8 are replaced, so that the output is always JSON.
inline void print_json(const Json& json) {
  fmt::print("{}\n", json.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace));
}

}  // namespace weft::cli
