#pragma once

#include <algorithm>
#include <filesystem>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// Other programs. No shell sees their arguments, and none outlives the thread that started it.
namespace weft {

struct ProcessResult {
  int exit_status;     ///< if a signal ended it, 128 and the signal's number
  std::string output;  ///< standard output and standard error together
};

/// The program of that name on the PATH. If there is none, InputError names `debian_package`.
std::filesystem::path find_program(const std::string& name, const std::string& debian_package);

/// Runs a program to its end, in `folder`.
ProcessResult run_process(const std::filesystem::path& program,
                          const std::vector<std::string>& arguments,
                          const std::filesystem::path& folder = "/");

/// A batch system gives a job only some of a machine's cores.
unsigned usable_cores();

/// The result of `job(index)` for each index below `count`, with one under way for each core.
template <class Job>
auto on_all_cores(std::size_t count, Job job) {
  using Result = decltype(job(count));
  const std::size_t at_once = usable_cores();
  std::vector<std::future<Result>> jobs;
  std::vector<Result> results;
  while (results.size() < count) {
    while (jobs.size() < std::min(count, results.size() + at_once))
      jobs.push_back(std::async(std::launch::async, job, jobs.size()));
    results.push_back(jobs[results.size()].get());
  }
  return results;
}

/// A program that reads what is written to a pipe, and is killed with this object.
class PipedProcess {
 public:
  PipedProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments);
  PipedProcess(const PipedProcess&) = delete;
  PipedProcess& operator=(const PipedProcess&) = delete;
  ~PipedProcess();

  /// The pipe, to be opened as a file. If the program has died, writing fails and raises no signal.
  std::filesystem::path input() const;

  /// Once that file is closed: waits for the program, and returns its exit status.
  int finish();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

/// A program that runs meanwhile, and is killed with this object.
class BackgroundProcess {
 public:
  BackgroundProcess(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                    const std::filesystem::path& folder, const std::filesystem::path& output,
                    const std::filesystem::path& errors);
  BackgroundProcess(const BackgroundProcess&) = delete;
  BackgroundProcess& operator=(const BackgroundProcess&) = delete;
  ~BackgroundProcess();

  /// None while it runs, and then as ProcessResult has it.
  std::optional<int> exit_status();

 private:
  struct Child;
  std::unique_ptr<Child> child_;
};

}  // namespace weft
