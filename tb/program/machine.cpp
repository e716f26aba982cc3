#include "weft/tb/program/machine.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "weft/tb/program/scheduler.h"

namespace weft {
namespace {

void require_sound(const std::vector<Partition>& partitions, Endpoint endpoints) {
  std::vector<bool> is_taken(endpoints);
  std::size_t nodes = 0;
  for (const Partition& partition : partitions) {
    require_range("a program's node count", nodes += partition.size(), 1, max_program_nodes);
    for (const Endpoint endpoint : partition) {
      require_endpoint(endpoint, endpoints);
      if (is_taken[endpoint])
        throw InputError(fmt::format("endpoint {} has two ranks; give it one", endpoint));
      is_taken[endpoint] = true;
    }
  }
}

/// These need a first run of the same traffic, and a program's may not be the same twice.
void require_one_run(const Settings& settings) {
  const auto is_slowest = [](const PacketChoice& choice) {
    return choice.kind == PacketChoice::Kind::Slowest;
  };
  if (settings.trace.trigger || !settings.html.empty() ||
      std::any_of(settings.followed.begin(), settings.followed.end(), is_slowest))
    throw InputError("a program runs only once; remove trigger, html and follow slowest");
}

}  // namespace

Machine::Machine(const Settings& settings, Program program, const OnBuild& on_build)
    : program_(std::move(program)), word_bits_(settings.sized_afn().width) {
  validate(settings);
  require_one_run(settings);
  if (!settings.workload.absent.empty() || !settings.workload.operations.empty())
    throw InputError("a program makes its own calls; remove absent and operation");
  if (program_.partitions.empty() && settings.is_afn()) program_.partitions = settings.afn.members;
  if (program_.partitions.empty()) {
    Partition& all = program_.partitions.emplace_back(settings.fabric.endpoints);
    std::iota(all.begin(), all.end(), 0);
  }
  require_sound(program_.partitions, settings.fabric.endpoints);
  if (settings.is_afn()) {
    program_.collectives = Collectives::Afn;
    add_afn(settings, on_build);
    return;
  }
  Settings driven = settings;
  driven.workload = {};
  driven.record.clear();
  driven.workload.is_driven = true;
  driven.workload.load = 0;
  fabric_.emplace(driven, on_build);
  driven.fabric.data_bits = fabric_->netlist().data_bits;
  word_bits_ = driven.sized_afn().width;
  const bool fits =
      settings.fabric.endpoints <= max_afn_nodes && program_.partitions.size() <= max_afn_groups;
  if (!settings.vcd.empty()) driven.vcd = afn_waveform_path(settings.vcd);
  if (program_.collectives == Collectives::Afn || (program_.has_afn && fits))
    add_afn(driven, on_build);
}

void Machine::add_afn(Settings settings, const OnBuild& on_build) {
  require_range("with an AFN, the partition count", program_.partitions.size(), 1, max_afn_groups);
  std::vector<NodeSet> groups = program_.partitions;
  for (NodeSet& group : groups) std::sort(group.begin(), group.end());
  if (settings.afn.members.empty()) settings.afn.members = groups;
  if (program_.collectives == Collectives::Afn && settings.afn.members != groups)
    throw InputError("collectives need the AFN's groups to be the partitions; remove group");
  afn_.emplace(settings, on_build);
}

ProgramResult Machine::run(const Progress& progress) {
  std::optional<Mail> mail;
  if (fabric_) mail.emplace(*fabric_);
  Scheduler scheduler{program_, word_bits_, mail ? &*mail : nullptr, afn_ ? &*afn_ : nullptr,
                      progress.on_cycle};
  ProgramResult result;
  if (fabric_) {
    static_cast<RunResult&>(result) = fabric_->run(
        {progress.on_build, {}}, {&*mail, [&](Testbench& bench) { scheduler.run(&bench); }});
    if (result.failure) result.failure->cycle = std::max(result.failure->cycle, scheduler.now());
  } else {
    result.failure = failure_of([&] { scheduler.run(nullptr); }, [&] { return scheduler.now(); });
  }
  scheduler.add_to(result);
  if (!afn_) return result;
  result.digest += afn_->digest();
  (fabric_ ? result.afn_traced : result.traced) = afn_->finish(result.failure);
  return result;
}

std::filesystem::path afn_waveform_path(std::filesystem::path vcd) {
  std::error_code no_such_file;
  if (std::filesystem::is_other(vcd, no_such_file)) return {};
  return vcd.replace_extension(".afn" + vcd.extension().string());
}

}  // namespace weft
