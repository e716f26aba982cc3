#include "weft/tb/verilator/build_cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "weft/base/text.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

class Descriptor {
 public:
  Descriptor(const fs::path& path, int flags)
      : number_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
    require(number_);
  }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(number_); }

  /// Held until the descriptor closes, which the system does even for a killed process.
  void lock() const { require(flock(number_, LOCK_EX)); }
  void sync() const { require(fsync(number_)); }

 private:
  static void require(int result) {
    if (result < 0) throw std::system_error(errno, std::generic_category());
  }

  int number_;
};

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

std::string hash_of(const std::vector<std::string>& inputs) {
  boost::uuids::uuid hash{};
  for (const std::string& input : inputs) hash = boost::uuids::name_generator_sha1{hash}(input);
  return to_string(hash);
}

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
  const Descriptor guard{entry.string() + ".lock", O_RDONLY | O_CREAT};
  guard.lock();
  if (fs::exists(entry)) return entry;

  const Scratch scratch{entry.string() + ".scratch"};
  const fs::path built = build(scratch.path());
  Descriptor{built, O_RDONLY}.sync();
  fs::rename(built, entry);
  return entry;
} catch (const std::system_error& error) {
  throw InputError(fmt::format("cannot build in {}: {}; set WEFT_CACHE to a writable folder",
                               quote(folder_.string()), error.code().message()));
}

}  // namespace weft
