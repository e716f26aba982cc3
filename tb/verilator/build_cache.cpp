#include "weft/tb/verilator/build_cache.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <system_error>

#include "weft/base/file_lock.h"
#include "weft/base/hash.h"
#include "weft/base/text.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

/// A new folder inside `parent`. The whole of `parent` goes with it, and so does whatever an
/// interrupted build left there. That build's compiler may still be running, hence the new name.
class Scratch {
 public:
  explicit Scratch(const fs::path& parent) : path_(parent / std::to_string(getpid())) {
    remove();
    fs::create_directories(path_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { remove(); }

  const fs::path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code left_for_the_next_build;
    fs::remove_all(path_.parent_path(), left_for_the_next_build);
  }

  fs::path path_;
};

}  // namespace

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

  const Scratch scratch{entry.string() + ".scratch"};
  const fs::path built = build(scratch.path());
  FileLock{built}.sync();
  fs::rename(built, entry);
  return entry;
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot build in {}: {}; set WEFT_CACHE to a writable folder",
                               quote(folder_.string()), error.code().message()));
}

}  // namespace weft
