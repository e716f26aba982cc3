#include "weft/tb/verilator/build_cache.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "weft/base/file_lock.h"
#include "weft/base/hash.h"
#include "weft/base/text.h"
#include "weft/base/transient.h"

namespace weft {

namespace fs = std::filesystem;

BuildCache::BuildCache(const fs::path& folder) : folder_(fs::absolute(folder)) {}

fs::path BuildCache::default_folder() {
  for (const auto& [variable, below] :
       {std::pair{"WEFT_CACHE", ""}, {"XDG_CACHE_HOME", "weft"}, {"HOME", ".cache/weft"}}) {
    const char* const value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return fs::path{value} / below;
  }
  throw InputError("there is no home folder for Verilator's builds; set WEFT_CACHE to a folder");
}

fs::path BuildCache::fetch(std::string_view name, const std::vector<std::string>& inputs,
                           const Build& build) const try {
  fs::path entry = folder_ / fmt::format("{}-{}", hash_of(inputs), name);
  if (fs::exists(entry)) return entry;

  fs::create_directories(folder_);
  const FileLock guard{entry.string() + ".lock"};
  if (fs::exists(entry)) return entry;

  // What a killed build left goes too. Its compiler may not have stopped yet, hence a new name.
  const Transient scratches{entry.string() + ".scratch"};
  const fs::path scratch = scratches.path() / std::to_string(getpid());
  fs::remove_all(scratch);
  fs::create_directories(scratch);
  const fs::path built = build(scratch);
  FileLock{built}.sync();
  fs::rename(built, entry);
  return entry;
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot build in {}: {}; set WEFT_CACHE to a writable folder",
                               quote(folder_.string()), error.code().message()));
}

}  // namespace weft
