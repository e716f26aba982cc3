#include "weft/tb/verilator/process.h"

#include <fmt/format.h>
#include <sched.h>
#include <sys/prctl.h>

#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <boost/process/start_dir.hpp>
#include <csignal>
#include <iterator>

#include "weft/base/errors.h"

namespace weft {
namespace {

namespace bp = boost::process;
namespace fs = std::filesystem;

/// The child gets `last_signal` if the thread that started it ends, in whatever way.
template <class... Redirections>
bp::child start(const fs::path& program, const std::vector<std::string>& arguments,
                const fs::path& folder, int last_signal, Redirections&&... redirections) {
  const auto follow_parent = [last_signal](auto&) { prctl(PR_SET_PDEATHSIG, last_signal); };
  return bp::child{bp::exe = program.string(), bp::args = arguments,
                   bp::start_dir = folder.string(), bp::extend::on_exec_setup = follow_parent,
                   std::forward<Redirections>(redirections)...};
}

int exit_status_of(const bp::child& ended) {
  const int status = ended.native_exit_code();
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

fs::path find_program(const std::string& name, const std::string& debian_package) {
  const std::string found = bp::search_path(name).string();
  if (found.empty()) {
    throw InputError(
        fmt::format("{} is not on the PATH; install the package {}", name, debian_package));
  }
  return fs::absolute(found);
}

ProcessResult run_process(const fs::path& program, const std::vector<std::string>& arguments,
                          const fs::path& folder) {
  // Verilator, c++ and Yosys start further programs. With no limit, all that timeout does is to
  // give them a process group, and pass its last signal on to the whole of that.
  std::vector<std::string> words{"0", program};
  words.insert(words.end(), arguments.begin(), arguments.end());
  bp::ipstream output;
  bp::child child = start(find_program("timeout", "coreutils"), words, folder, SIGTERM,
                          (bp::std_in < bp::null), (bp::std_out & bp::std_err) > output);
  std::string text{std::istreambuf_iterator<char>{output}, {}};
  child.wait();
  if (WIFSIGNALED(child.native_exit_code()))
    text += fmt::format("error: {} was killed\n", program.filename().string());
  return {exit_status_of(child), std::move(text)};
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

struct PipedProcess::Child {
  bp::pipe input;
  bp::child process;
  sighandler_t on_broken_pipe = SIG_DFL;
};

PipedProcess::PipedProcess(const fs::path& program, const std::vector<std::string>& arguments)
    : child_(std::make_unique<Child>()) {
  child_->process = start(program, arguments, "/", SIGKILL, (bp::std_in < child_->input),
                          (bp::std_out > bp::null));
  child_->on_broken_pipe = std::signal(SIGPIPE, SIG_IGN);
}

PipedProcess::~PipedProcess() { static_cast<void>(std::signal(SIGPIPE, child_->on_broken_pipe)); }

fs::path PipedProcess::input() const {
  return fmt::format("/dev/fd/{}", child_->input.native_sink());
}

int PipedProcess::finish() {
  child_->input.close();
  child_->process.wait();
  return child_->process.exit_code();
}

struct BackgroundProcess::Child : bp::child {
  explicit Child(bp::child&& started) : bp::child(std::move(started)) {}
};

BackgroundProcess::BackgroundProcess(const fs::path& program,
                                     const std::vector<std::string>& arguments,
                                     const fs::path& folder, const fs::path& output,
                                     const fs::path& errors) {
  for (const fs::path& file : {output, errors}) fs::remove(file);  // Boost does not truncate
  child_ =
      std::make_unique<Child>(start(program, arguments, folder, SIGTERM,
                                    bp::std_out > output.c_str(), bp::std_err > errors.c_str()));
}

BackgroundProcess::~BackgroundProcess() = default;

std::optional<int> BackgroundProcess::exit_status() {
  if (child_->running()) return std::nullopt;
  return exit_status_of(*child_);
}

}  // namespace weft
