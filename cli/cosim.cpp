#include "commands.h"

namespace weft::cli {

int cosim_command(const CommandLine& line) {
  CommandLine in_lockstep = line;
  in_lockstep.options.push_back({"engine", {"cosim"}, "cosim"});
  return run_command(in_lockstep);
}

}  // namespace weft::cli
