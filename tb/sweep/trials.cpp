#include "weft/tb/sweep/trials.h"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <list>
#include <system_error>
#include <type_traits>

#include "weft/tb/simulation.h"

namespace weft {
namespace {

// So that one write sends it whole.
static_assert(std::is_trivially_copyable_v<Trial> && sizeof(Trial) <= PIPE_BUF);

Trial run_trial(const Settings& settings) {
  Trial trial;
  std::string message;
  try {
    const RunResult result = Simulation{settings}.run();
    trial = {result.status(), result.accepted_load, result.latency, result.latency_drift};
    if (result.failure)
      std::tie(trial.check, message) = std::tie(result.failure->check, result.failure->message);
  } catch (const std::exception& error) {
    trial.is_bad_input = true;
    message = error.what();
  }
  message.copy(trial.message.data(), trial.message.size() - 1);
  return trial;
}

class Worker {
 public:
  Worker(const Settings& settings, std::size_t number) : number_(number) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0 || (process_ = fork()) < 0) {
      throw std::system_error(errno, std::generic_category(),
                              "cannot start a run; use fewer --jobs");
    }
    if (process_ == 0) {
      prctl(PR_SET_PDEATHSIG, SIGKILL);
      const Trial trial = run_trial(settings);
      _exit(write(ends[1], &trial, sizeof trial) < 0 ? 1 : 0);
    }
    close(ends[1]);
    pipe_ = ends[0];
  }
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;
  ~Worker() {
    kill(process_, SIGKILL);
    waitpid(process_, nullptr, 0);
    close(pipe_);
  }

  std::size_t number() const { return number_; }
  pollfd awaited() const { return {pipe_, POLLIN, 0}; }

  Trial receive() const {
    Trial trial;
    if (read(pipe_, &trial, sizeof trial) != sizeof trial) {
      throw InputError("a run was killed, perhaps for want of memory; use fewer --jobs");
    }
    if (trial.is_bad_input) throw InputError(trial.message.data());
    return trial;
  }

 private:
  std::size_t number_;
  pid_t process_ = 0;
  int pipe_ = -1;
};

}  // namespace

std::vector<Trial> run_trials(const std::vector<Settings>& runs, unsigned jobs,
                              const std::function<void()>& on_trial) {
  std::vector<Trial> trials(runs.size());
  std::list<Worker> workers;
  for (std::size_t next = 0; next < runs.size() || !workers.empty();) {
    for (; next < runs.size() && workers.size() < jobs; ++next)
      workers.emplace_back(runs[next], next);
    std::vector<pollfd> pipes;
    for (const Worker& worker : workers) pipes.push_back(worker.awaited());
    poll(pipes.data(), pipes.size(), -1);
    auto worker = workers.begin();
    for (const pollfd& one : pipes) {
      const auto current = worker++;
      if (one.revents == 0) continue;
      trials[current->number()] = current->receive();
      workers.erase(current);
      if (on_trial) on_trial();
    }
  }
  return trials;
}

}  // namespace weft
