#include "interrupt.h"

#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>

namespace weft::cli {
namespace {

std::array<char, PATH_MAX> doomed_path{};  // a signal handler can be given nothing

void remove_and_die(int signal_number) {
  unlink(doomed_path.data());
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

}  // namespace

void remove_on_interrupt(const std::filesystem::path& path) {
  if (path.empty()) return;
  path.native().copy(doomed_path.data(), doomed_path.size() - 1);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    // Under nohup a signal is ignored, and must stay so.
    if (std::signal(number, remove_and_die) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace weft::cli
