#pragma once

#include <CLI/CLI.hpp>

#include "command_line.h"

namespace weft::cli {

/// Declares every command with its operands, options and help. Parsing then fills the `line`.
void add_commands(CLI::App& program, CommandLine& line);

}  // namespace weft::cli
