#include "weft/tb/regress/regress_options.h"

#include <fmt/format.h>

namespace weft {
namespace {

void set_shard(RegressOptions& options, const Assignment& given) {
  const std::vector<std::string> parts = split(given.value(), "/");
  if (parts.size() != 2)
    throw InputError(fmt::format("{} is not a shard; write I/N, as 2/8", quote(given.value())));
  options.shard = parse_count32(parts[0]);
  options.shards = parse_count32(parts[1]);
  require_range("the number of shards", options.shards, 1, 1'000'000);
  require_range("shard", options.shard, 0, options.shards);
}

template <std::filesystem::path RegressOptions::*Member>
void set_path(RegressOptions& options, const Assignment& given) {
  options.*Member = given.path();
}

}  // namespace

const KeysOf<RegressOptions>& regress_keys() {
  constexpr auto group = KeyGroup::Regress;
  static const KeysOf<RegressOptions> table{
      {"junit", group, Arity::One, "FILE", "Write the results as JUnit XML",
       set_path<&RegressOptions::junit>},
      {"baseline", group, Arity::One, "FILE",
       "Compare latency and throughput with those saved there",
       set_path<&RegressOptions::baseline>},
      {"save-baseline", group, Arity::One, "FILE",
       "Save those of the cases that pass, and compare nothing",
       set_path<&RegressOptions::saved_baseline>},
      {"shard", group, Arity::One, "I/N", "Run one of N parts, counted from 0 or from 1",
       set_shard},
      {"jobs", group, Arity::One, "N", "Cases at once (one for each core)",
       [](RegressOptions& options, const Assignment& given) { options.jobs = parse_jobs(given); },
       "-j"},
      {"fresh", group, Arity::Flag, "", "Do not resume an interrupted run",
       [](RegressOptions& options, const Assignment& given) {
         options.is_fresh = find_named("value", given.value(), flag_names).value;
       }},
      {"out", group, Arity::One, "FOLDER", "For each case's files (weft-out)",
       set_path<&RegressOptions::out_folder>},
  };
  return table;
}

}  // namespace weft
