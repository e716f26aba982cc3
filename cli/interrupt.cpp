#include "interrupt.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstring>

#include "weft/base/transient.h"

namespace weft::cli {
namespace {

// A signal handler can be given nothing.
std::atomic<bool> was_interrupted{false};
std::atomic<const char*> last_words{""};

void note_interrupt(int /*signal_number*/) { was_interrupted = true; }

void clean_up_and_die(int signal_number) {
  remove_transients();
  [[maybe_unused]] const auto said = write(STDERR_FILENO, last_words, std::strlen(last_words));
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void handle(std::initializer_list<int> signal_numbers, void (*handler)(int)) {
  for (const int number : signal_numbers) {
    // Under nohup a signal is ignored, and must stay so.
    if (std::signal(number, handler) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

}  // namespace

void clean_up_on_signals() {
  handle({SIGINT, SIGTERM, SIGHUP, SIGPIPE}, clean_up_and_die);
  handle({SIGXFSZ}, SIG_IGN);  // a write past the limit then fails, as it does on a full disk
}

void say_on_interrupt(const char* line) { last_words = line; }

std::function<bool()> catch_interrupt() {
  handle({SIGINT, SIGTERM, SIGHUP}, note_interrupt);
  return [] { return was_interrupted.load(); };
}

}  // namespace weft::cli
