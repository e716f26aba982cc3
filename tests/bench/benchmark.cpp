// Simulated cycles per second of whole processes, beside the peers whose programs $BOOKSIM and
// $CNSIM name. Arguments pick cases by letter; with none, all run. The argument "families" times
// every family, "waits" times --explain and triggers, "programs" times programs and the AFN, and
// "designs" times users' RTL: the examples, or the TOML files that $SWITCH_4X4 and $SWITCH_2X2
// name.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <regex>
#include <systemc>

#include "weft/base/output_file.h"
#include "weft/base/temporary_folder.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/process.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

struct Target {
  std::string engine;
  std::string cycles;
  double times_peer;
};

struct Case {
  std::string name;
  std::string fabric;
  unsigned vcs;
  unsigned depth;
  double load;
  std::string booksim_network;  // empty if the peer is CNSim
  unsigned cnsim_side;
  unsigned peer_cycles;
  std::vector<Target> targets;
};

std::vector<Case> cases() {
  const std::string fly = "topology = fly; routing_function = dest_tag; k = 2; ";
  return {{"A",
           "omega:64",
           1,
           4,
           0.25,
           fly + "n = 6;",
           0,
           20'000,
           {{"fast", "4e6", 150}, {"systemc", "1e5", 5}, {"rtl", "1e5", 2}, {"cosim", "5e4", 1}}},
          {"B", "omega:1024", 1, 4, 0.25, fly + "n = 10;", 0, 2'000, {{"fast", "2e5", 400}}},
          {"C", "mesh:8x8", 2, 8, 0.2, "", 8, 500'000, {{"fast", "1e6", 2}}},
          {"D", "mesh:32x32", 2, 8, 0.05, "", 32, 30'000, {{"fast", "6e4", 2}}},
          {"E", "mesh:16x16", 2, 8, 0.005, "", 16, 3'000'000, {{"fast", "6e6", 2}}},
          {"F",
           "torus:16x16",
           4,
           8,
           0.2,
           "topology = torus; routing_function = dim_order; k = 16; n = 2;",
           0,
           6'000,
           {{"fast", "2e5", 60}}}};
}

struct Timed {
  std::string output;
  double seconds;

  /// The number that the pattern's first group finds in the output.
  double find(const std::string& pattern) const {
    std::smatch found;
    if (!std::regex_search(output, found, std::regex{pattern})) {
      throw std::runtime_error("a run failed:\n" + output);
    }
    return std::stod(found[1]);
  }
};

Timed time_process(const fs::path& program, const std::vector<std::string>& arguments,
                   const fs::path& folder = "/") {
  const auto start = std::chrono::steady_clock::now();
  std::string output = run_process(program, arguments, folder).output;
  return {std::move(output),
          std::chrono::duration<double>{std::chrono::steady_clock::now() - start}.count()};
}

Timed time_weft(const std::string& words) {
  return time_process(WEFT_PROGRAM, split("run " + words + " --json", " "));
}

double weft_rate(const Case& test, const Target& target, const std::string& cycles) {
  const Timed run = time_weft(
      fmt::format("{} --load {} --vcs {} --depth {} --packet-flits 4 --engine {} --cycles {}",
                  test.fabric, test.load, test.vcs, test.depth, target.engine, cycles));
  return run.find(R"("status": "ok"[\s\S]*?"cycles": (\d+))") / run.seconds;
}

/// The router has the shortest pipeline that BookSim offers, and nothing stops the run early.
double booksim_rate(const Case& test, const fs::path& program, const fs::path& folder) {
  write_file(folder / "case.cfg", fmt::format(R"(
      {} use_noc_latency = 0; num_vcs = {}; vc_buf_size = {};
      speculative = 1; routing_delay = 0; vc_alloc_delay = 1; sw_alloc_delay = 1;
      vc_allocator = separable_input_first; sw_allocator = separable_input_first;
      traffic = uniform; packet_size = 4; injection_rate_uses_flits = 1; injection_rate = {};
      sim_type = throughput; warmup_periods = 1; max_samples = 4; sample_period = {};
      latency_thres = -1.0; stopping_thres = 0.0; acc_stopping_thres = 0.0;
  )",
                                              test.booksim_network, test.vcs, test.depth, test.load,
                                              test.peer_cycles / 4));
  const Timed run = time_process(program, {"case.cfg"}, folder);
  return run.find(R"(Time taken is (\d+) cycles)") / run.seconds;
}

/// CNSim goes on to higher loads by itself, so it is stopped once it has timed the first.
double cnsim_rate(const Case& test, const fs::path& program, const fs::path& folder) {
  write_file(
      folder / "case.ini",
      fmt::format("[Network]\ntopology = SingleChipMesh\nrouting_algorithm = XY\nscale = {}\n"
                  "vc_number = {}\nbuffer_size = {}\nrouter_stages = OneStage\n"
                  "[Workload]\ntraffic = uniform\npacket_length = 4\n"
                  "[Simulation]\ninjection_increment = {}\nsimulation_time = {}\nthreads = 1\n"
                  "[Files]\noutput_file = out.csv\nlog_file = out.log\n",
                  test.cnsim_side, test.vcs, test.depth, test.load, test.peer_cycles));
  const char* const script =
      R"(rm -f pipe; mkfifo pipe; "$0" case.ini > pipe & grep -m 1 'Time elapsed' pipe; kill $!; wait)";
  return test.peer_cycles /
         time_process("/bin/sh", {"-c", script, program}, folder).find(R"(elapsed: ([\d.e+-]+))");
}

template <class Measure>
double median_of_three(Measure measure) {
  std::array<double, 3> rates{measure(), measure(), measure()};
  std::sort(rates.begin(), rates.end());
  return rates[1];
}

std::optional<double> peer_rate(const Case& test) {
  const bool is_booksim = !test.booksim_network.empty();
  const char* const program = std::getenv(is_booksim ? "BOOKSIM" : "CNSIM");
  if (program == nullptr) return std::nullopt;
  const TemporaryFolder folder;
  return median_of_three([&] {
    return (is_booksim ? booksim_rate : cnsim_rate)(test, fs::absolute(program), folder.path());
  });
}

void report(const Case& test) {
  const auto row = [&](const std::string& simulator, double rate, const std::string& verdict) {
    fmt::print("{:<3}{:<13}{:<9}{:>9.0f} cycles/s{}\n", test.name, test.fabric, simulator, rate,
               verdict);
    static_cast<void>(std::fflush(stdout));
  };
  const std::optional<double> peer = peer_rate(test);
  if (peer) row(test.booksim_network.empty() ? "CNSim" : "BookSim", *peer, "");
  for (const Target& target : test.targets) {
    weft_rate(test, target, "1");  // fills the cache of Verilated blocks
    const double rate = median_of_three([&] { return weft_rate(test, target, target.cycles); });
    const double ratio = rate / peer.value_or(rate);
    row(target.engine, rate,
        peer ? fmt::format("{:>9.2f}x  target {}x: {}", ratio, target.times_peer,
                           ratio >= target.times_peer ? "met" : "MISSED")
             : "");
  }
}

/// Each at 30% of the load that its busiest link allows, start-up included.
void report_families() {
  for (const char* pair : {"omega:64 omega:4096",
                           "butterfly:64 butterfly:4096",
                           "baseline:64 baseline:4096",
                           "fly:64,radix=4 fly:4096,radix=8",
                           "benes:64 benes:4096",
                           "clos:64 clos:4096",
                           "crossbar:8 crossbar:64",
                           "bus:8 bus:64",
                           "tdm-bus:8 tdm-bus:64",
                           "star:8 star:64",
                           "complete:8 complete:64",
                           "linear:16 linear:1024",
                           "ring:16 ring:1024",
                           "mesh:8x8 mesh:64x64",
                           "torus:8x8 torus:16x16x16",
                           "hypercube:64 hypercube:4096",
                           "tree:64 tree:4096",
                           "fat-tree:64,radix=4 fat-tree:4096,radix=8",
                           "mesh-of-trees:8x8 mesh-of-trees:64x64",
                           "ccc:64 ccc:4608",
                           "wrapped-butterfly:64 wrapped-butterfly:4608",
                           "shuffle-exchange:64 shuffle-exchange:4096",
                           "de-bruijn:64 de-bruijn:4096"}) {
    for (const std::string& fabric : split(pair, " ")) {
      const Timed info = time_process(WEFT_PROGRAM, {"info", fabric, "--json"});
      const auto key = [](const Timed& run, const std::string& name) {
        return run.find(name + R"(": ([\d.e+-]+))");
      };
      const double load = 0.3 * key(info, "throughput_limit");
      const double hops_a_cycle = load * key(info, "endpoints") * (key(info, "mean_distance") + 1);
      const Timed run = time_weft(fmt::format("{} --load {} --warmup 100 --cycles {:.0f}", fabric,
                                              load, std::min(5e7 / hops_a_cycle, 1e7)));
      fmt::print("{:<28}{:>6.1f} ns    ", fabric,
                 1e9 * run.seconds / (4 * key(run, "packets_delivered") * key(run, "hops_mean")));
    }
    fmt::print("for each flit and hop\n");
  }
}

/// Each against the plain run.
void report_waits() {
  const TemporaryFolder folder;
  const fs::path vcd = folder.path() / "run.vcd";
  const auto compare = [&](const std::string& plain, const std::vector<std::string>& options) {
    // The runs with triggers are long enough to time once.
    const auto time = [&](const std::string& words) {
      const auto once = [&] { return time_weft(words).seconds; };
      return options.size() > 1 ? once() : median_of_three(once);
    };
    const double base = time(plain);
    for (const std::string& more : options) {
      const std::string words = plain + " " + replace_all(more, "FILE", vcd.string());
      const double seconds = time(words);
      fmt::print("{:<56}{:<44}{:>5.2f}x{}\n", plain, more, seconds / base,
                 fs::exists(vcd) ? fmt::format(", {} kB", fs::file_size(vcd) / 1000) : "");
      fs::remove(vcd);
      static_cast<void>(std::fflush(stdout));
    }
  };
  for (const Case& test : cases()) {
    compare(fmt::format("{},vcs={},depth={} --load {} --cycles {:.0f}", test.fabric, test.vcs,
                        test.depth, test.load, parse_real(test.targets[0].cycles) / 4),
            {"--explain"});
  }
  compare("omega:64 --load 0.6 --cycles 5e5", {"--explain"});
  // No wait is that long, so the search for one covers the whole run.
  compare("omega:1024 --load 0.1 --cycles 1e6",
          {"--vcd FILE --trigger packet:5:9@950000", "--vcd FILE --trigger slowest",
           "--vcd FILE --trigger wait:1000"});
}

void report_programs() {
  for (const char* command :
       {"program cannon torus:32x32", "program all-reduce afn:1024 --repeat 10000",
        "program all-reduce hypercube:1024 --repeat 100", "program fft ccc:4608",
        "program all-to-all omega:1024", "program bitonic-sort hypercube:16384", "run afn:4096"}) {
    const double seconds = median_of_three([&] {
      const Timed run = time_process(WEFT_PROGRAM, split(command + std::string{" --json"}, " "));
      run.find(R"("status": "ok"[\s\S]*?"cycles": (\d+))");
      return run.seconds;
    });
    fmt::print("{:<50}{:>7.2f} s\n", command, seconds);
  }
}

void report_designs() {
  const TemporaryFolder folder;
  setenv("WEFT_CACHE", (folder.path() / "cache").c_str(), /*overwrite=*/1);
  using Words = std::vector<std::string>;
  const auto design = [](const char* variable, Words parameters) {
    const char* const file = std::getenv(variable);
    parameters.insert(parameters.begin(), WEFT_EXAMPLE_SWITCH);
    return file == nullptr ? parameters : Words{fs::absolute(file)};
  };
  const auto timed = [&](const std::string& command, const Words& words) {
    Words arguments = split(command, " ");
    arguments.insert(arguments.end(), words.begin(), words.end());
    arguments.emplace_back("--json");
    return time_process(WEFT_PROGRAM, arguments, folder.path());
  };
  const auto rate = [&](const std::string& command, const Words& words) {
    return median_of_three([&] {
      const Timed run = timed(command, words);
      return run.find(R"("status": "(?:ok|saturated).[\s\S]*?"cycles": (\d+))") / run.seconds;
    });
  };
  const Words large = design("SWITCH_4X4", {});
  fmt::print("verify, with an empty cache {:>9.1f} s\n", timed("verify", large).seconds);
  fmt::print("verify again                {:>9.1f} s\n",
             median_of_three([&] { return timed("verify", large).seconds; }));
  fmt::print("verify                      {:>9.0f} cycles/s\n", rate("verify --cycles 4e6", large));
  const std::string fabric = "run omega:64 --load 0.25 --cycles 1e5 ";
  const double own = rate(fabric + "--engine rtl", {});
  const double guests =
      rate(fabric + "--design", design("SWITCH_2X2", {"-GInputs=2", "-GOutputs=2"}));
  fmt::print("omega:64 of Weft's RTL      {:>9.0f} cycles/s\n", own);
  fmt::print("omega:64 of the design      {:>9.0f} cycles/s{:>7.2f}x\n", guests, guests / own);
}

}  // namespace
}  // namespace weft

int sc_main(int argc, char* argv[]) try {
  const std::vector<std::string> chosen{argv + 1, argv + argc};
  const auto is_chosen = [&](const std::string& name) {
    return std::count(chosen.begin(), chosen.end(), name) > 0;
  };
  for (const weft::Case& test : weft::cases()) {
    if (chosen.empty() || is_chosen(test.name)) weft::report(test);
  }
  if (is_chosen("families")) weft::report_families();
  if (is_chosen("waits")) weft::report_waits();
  if (is_chosen("programs")) weft::report_programs();
  if (is_chosen("designs")) weft::report_designs();
  return 0;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
