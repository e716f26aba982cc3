#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft {

struct ProcessResult {
  int exit_status;
  std::string output;  ///< standard output and standard error together
};

/// The program of that name on the PATH. If there is none, InputError names `debian_package`.
std::filesystem::path find_program(const std::string& name, const std::string& debian_package);

/// Runs a program to its end, in `folder`. No shell sees the arguments.
ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = "/");

}  // namespace weft
