#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <systemc>

#include "commands.h"
#include "interrupt.h"
#include "json.h"

namespace weft::cli {
namespace {

int refuse(const std::string& cause, const std::vector<std::string>& words) {
  const std::string message = on_one_line(cause);
  static_cast<void>(std::fputs(fmt::format("weft: {}\n", message).c_str(), stderr));
  if (std::find(words.begin(), words.end(), "--json") != words.end() && std::ferror(stdout) == 0) {
    print_json({{"status", "error"}, {"message", message}});
  }
  return BadInput;
}

int execute(const std::vector<std::string>& words) try {
  const std::optional<CommandLine> line = parse_command_line(words);
  const int status = line ? line->command(*line) : Passed;
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    return refuse("cannot write the result; check standard output", {});
  return status;
} catch (const std::bad_alloc&) {
  return refuse("out of memory; use a smaller fabric", words);
} catch (const std::exception& error) {
  return refuse(error.what(), words);
}

}  // namespace
}  // namespace weft::cli

int sc_main(int argc, char* argv[]) { return weft::cli::execute({argv, argv + argc}); }

// SystemC's own main() would print its banner before every command.
int main(int argc, char* argv[]) {
  setenv("SC_COPYRIGHT_MESSAGE", "DISABLE", /*overwrite=*/1);
  weft::cli::clean_up_on_signals();
  return sc_core::sc_elab_and_sim(argc, argv);
}
