#pragma once

#include <nlohmann/json.hpp>

#include "support/catch.h"
#include "support/scratch.h"

namespace weft::test {

using nlohmann::json;

/// What `weft ARGUMENTS --json` prints. It must end with that status.
inline json weft_json(const Scratch& scratch, const std::string& arguments, int exit_status = 0) {
  const Outcome outcome = scratch.shell("weft " + arguments + " --json");
  INFO(arguments << "\n" << outcome.err << outcome.out);
  REQUIRE(outcome.exit_status == exit_status);
  return json::parse(outcome.out);
}

/// The message with which it refuses.
inline std::string refusal(const Scratch& scratch, const std::string& arguments) {
  return weft_json(scratch, arguments, 2)["message"];
}

/// The first of the failures that it reports, as "check: message".
inline std::string failure(const Scratch& scratch, const std::string& arguments) {
  const json first = weft_json(scratch, arguments, 1)["failures"].at(0);
  return first["check"].get<std::string>() + ": " + first["message"].get<std::string>();
}

}  // namespace weft::test
