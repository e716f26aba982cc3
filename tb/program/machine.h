#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/afn/afn_bench.h"
#include "weft/tb/program/node.h"
#include "weft/tb/simulation.h"

namespace weft {

/// The endpoint of each rank.
using Partition = std::vector<Endpoint>;

inline constexpr Rank max_program_nodes = 16384;

struct Program {
  std::function<void(Node&)> body;  ///< that every node runs
  /// Each is a machine of its own, with a group of the AFN. By default all endpoints make one;
  /// on an AFN alone, each of its groups does.
  std::vector<Partition> partitions{};
  Collectives collectives = Collectives::Messages;  ///< on an AFN alone, always that
  bool has_afn = true;  ///< beside the fabric, if that is not too large for one
  /// Of each node. By default 1 MiB, or past 4,096 nodes a share of 4 GiB.
  std::optional<std::size_t> stack_bytes{};
  Cycle most_cycles = never;  ///< past which it fails, since a loop that polls is no deadlock
};

/// Its cycles are those until the last node has ended. Its packets and latency are the messages'.
struct ProgramResult : RunResult {
  std::uint64_t messages = 0;
  std::uint64_t aggregate_calls = 0;
  std::uint64_t unreceived_messages = 0;
  std::vector<std::string> waits;    ///< if it did not end: who waits for whom
  std::optional<Traced> afn_traced;  ///< of an AFN beside the fabric
};

/// A program on a fabric, with an AFN beside it or alone, on any engine.
class Machine {
 public:
  /// Bad settings throw InputError.
  Machine(const Settings& settings, Program program, const OnBuild& on_build = {});

  /// Call once. A deadlock, and a DesignFault from the hardware or the program, end the run and are
  /// part of the result. Anything else that the program throws is passed on.
  ProgramResult run(const Progress& progress = {});

  const Program& program() const { return program_; }
  const std::optional<Simulation>& fabric() const { return fabric_; }  ///< none for an AFN alone
  const std::optional<AfnBench>& afn() const { return afn_; }

 private:
  void add_afn(Settings settings, const OnBuild& on_build);

  Program program_;
  unsigned word_bits_;
  std::optional<Simulation> fabric_;
  std::optional<AfnBench> afn_;
};

/// Beside a fabric, the AFN has a waveform of its own: "run.afn.vcd" for "run.vcd".
/// A pipe or a device has no such twin, and the result is then empty.
std::filesystem::path afn_waveform_path(std::filesystem::path vcd);

}  // namespace weft
