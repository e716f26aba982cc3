// Simulated cycles per second of whole processes, beside BookSim if $BOOKSIM names its program.
// Arguments pick cases by letter; with none, all run.

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <regex>

#include "weft/base/output_file.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/process.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

struct Target {
  std::string engine;
  std::string cycles;
  double times_booksim;
};

struct Case {
  std::string name;
  std::string fabric;
  std::string load;
  std::string booksim_network;
  unsigned booksim_cycles;
  std::vector<Target> targets;
};

std::vector<Case> cases() {
  return {{"A",
           "omega:64",
           "0.25",
           "n = 6;",
           20'000,
           {{"fast", "4e6", 150}, {"systemc", "1e5", 5}, {"rtl", "1e5", 2}, {"cosim", "5e4", 1}}},
          {"B", "omega:1024", "0.25", "n = 10;", 2'000, {{"fast", "2e5", 400}}}};
}

/// The median of three runs. `cycles_pattern` finds the count of cycles in the output.
double cycles_per_second(const fs::path& program, const std::vector<std::string>& arguments,
                         const char* cycles_pattern) {
  std::array<double, 3> rates{};
  for (double& rate : rates) {
    const auto start = std::chrono::steady_clock::now();
    const std::string output = run_process(program, arguments).output;
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    std::smatch cycles;
    if (!std::regex_search(output, cycles, std::regex{cycles_pattern})) {
      throw std::runtime_error(program.string() + " failed:\n" + output);
    }
    rate = std::stod(cycles[1]) / took.count();
  }
  std::sort(rates.begin(), rates.end());
  return rates[1];
}

double time_weft(const Case& test, const Target& target) {
  const auto arguments = [&](const std::string& cycles) {
    return split(
        fmt::format("run {} --load {} --depth 4 --packet-flits 4 --engine {} --cycles {} --json",
                    test.fabric, test.load, target.engine, cycles),
        " ");
  };
  run_process(WEFT_PROGRAM, arguments("1"));  // fills the cache of Verilated blocks
  return cycles_per_second(WEFT_PROGRAM, arguments(target.cycles),
                           R"("status": "ok"[\s\S]*?"cycles": (\d+))");
}

/// The router has the shortest pipeline that BookSim offers, and nothing stops the run early.
std::optional<double> time_booksim(const Case& test) {
  const char* const program = std::getenv("BOOKSIM");
  if (program == nullptr) return std::nullopt;
  const fs::path config = fs::temp_directory_path() / fmt::format("weft-bench-{}.cfg", getpid());
  write_file(config, fmt::format(R"(
      topology = fly; k = 2; {} routing_function = dest_tag; use_noc_latency = 0;
      num_vcs = 1; vc_buf_size = 4;
      speculative = 1; routing_delay = 0; vc_alloc_delay = 1; sw_alloc_delay = 1;
      vc_allocator = separable_input_first; sw_allocator = separable_input_first;
      traffic = uniform; packet_size = 4; injection_rate_uses_flits = 1; injection_rate = {};
      sim_type = throughput; warmup_periods = 1; max_samples = 4; sample_period = {};
      latency_thres = -1.0; stopping_thres = 0.0; acc_stopping_thres = 0.0;
  )",
                                 test.booksim_network, test.load, test.booksim_cycles / 4));
  const double rate =
      cycles_per_second(fs::absolute(program), {config}, R"(Time taken is (\d+) cycles)");
  fs::remove(config);
  return rate;
}

void report(const Case& test) {
  const auto row = [&](const std::string& simulator, double rate, const std::string& verdict) {
    fmt::print("{:<6}{:<12}{:<9}{:>11.0f}{}\n", test.name, test.fabric, simulator, rate, verdict);
    static_cast<void>(std::fflush(stdout));
  };
  const std::optional<double> booksim = time_booksim(test);
  if (booksim) row("BookSim", *booksim, "");
  for (const Target& target : test.targets) {
    const double rate = time_weft(test, target);
    const double ratio = rate / booksim.value_or(rate);
    row(target.engine, rate,
        booksim ? fmt::format("{:>9.1f}x  target {}x: {}", ratio, target.times_booksim,
                              ratio >= target.times_booksim ? "met" : "MISSED")
                : "");
  }
}

}  // namespace
}  // namespace weft

int main(int argc, char* argv[]) try {
  const std::vector<std::string> chosen{argv + 1, argv + argc};
  fmt::print("{:<6}{:<12}{:<9}{:>11}\n", "case", "fabric", "engine", "cycles/s");
  for (const weft::Case& test : weft::cases()) {
    if (chosen.empty() || std::count(chosen.begin(), chosen.end(), test.name) > 0)
      weft::report(test);
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
