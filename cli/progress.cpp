#include "progress.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <memory>

namespace weft::cli {
namespace {

class CycleCounter {
 public:
  explicit CycleCounter(const Settings& settings)
      : end_(settings.workload.is_directed()
                 ? never
                 : settings.workload.warmup_cycles + settings.workload.measured_cycles),
        // Reading the clock takes as long as a small fabric's whole cycle.
        cycles_between_looks_(std::max(1U, 4096 / settings.fabric.endpoints)) {}
  CycleCounter(const CycleCounter&) = delete;
  CycleCounter& operator=(const CycleCounter&) = delete;
  ~CycleCounter() {
    if (is_shown_) static_cast<void>(std::fputs(wipe_line, stderr));
  }

  void update(Cycle cycle) {
    if (cycle < next_look_) return;
    next_look_ = cycle + cycles_between_looks_;
    const Clock::time_point now = Clock::now();
    if (cycle == 0) next_show_ = now + std::chrono::seconds{1};
    if (now < next_show_) return;
    next_show_ = now + std::chrono::milliseconds{200};
    is_shown_ = true;
    const std::string goal = end_ == never ? "" : fmt::format(" of {}", end_);
    fmt::print(stderr, "{}cycle {}{}", wipe_line, cycle, cycle < end_ ? goal : ", draining");
  }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr const char* wipe_line = "\r\x1b[K";

  Cycle end_;
  Cycle cycles_between_looks_;
  Cycle next_look_ = 0;
  Clock::time_point next_show_;
  bool is_shown_ = false;
};

}  // namespace

Progress terminal_progress(const Settings& settings) {
  Progress progress;
  progress.on_build = [](const std::string& what) { fmt::print(stderr, "Verilating {}\n", what); };
  if (isatty(STDERR_FILENO) != 0) {
    progress.on_cycle = [counter = std::make_shared<CycleCounter>(settings)](Cycle cycle) {
      counter->update(cycle);
    };
  }
  return progress;
}

}  // namespace weft::cli
