#pragma once

#include <filesystem>
#include <optional>

#include "weft/tb/settings/settings.h"

namespace weft {

/// How a suite is run.
struct RegressOptions {
  unsigned jobs = 0;  ///< 0 for one on each core
  /// Case number n, from 1, runs if it equals `shard` modulo `shards`.
  unsigned shard = 0;
  unsigned shards = 1;
  bool is_fresh = false;  ///< so that an interrupted run is not resumed
  std::filesystem::path out_folder = default_out_folder;
  std::filesystem::path junit;
  std::filesystem::path baseline;  ///< in place of the suite's
  std::filesystem::path saved_baseline;
};

const KeysOf<RegressOptions>& regress_keys();

}  // namespace weft
