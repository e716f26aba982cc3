#include "weft/base/transient.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>

namespace weft {
namespace {

namespace fs = std::filesystem;

// A signal handler can be given nothing, and can take no lock. Whoever empties a slot owns the
// path.
std::array<std::atomic<const fs::path*>, 256> transient_paths{};

/// Walking a folder would allocate, which a handler must not.
void remove_folder_in_handler(const char* folder) {
  const std::array<const char*, 4> words{"rm", "-rf", folder, nullptr};
  pid_t remover = 0;
  if (posix_spawn(&remover, "/bin/rm", nullptr, nullptr, const_cast<char* const*>(words.data()),
                  environ) == 0) {
    waitpid(remover, nullptr, 0);
  }
}

}  // namespace

Transient::Transient(const fs::path& path) : path_(fs::absolute(path)) {
  auto listed = std::make_unique<const fs::path>(path_);
  for (auto& slot : transient_paths) {
    const fs::path* vacant = nullptr;
    if (!slot.compare_exchange_strong(vacant, listed.get())) continue;
    static_cast<void>(listed.release());
    listed_at_ = &slot;
    return;
  }
}

Transient::~Transient() {
  std::error_code left_behind;
  fs::remove_all(path_, left_behind);
  if (listed_at_ != nullptr) delete listed_at_->exchange(nullptr);
}

void remove_transients() {
  for (auto& slot : transient_paths) {
    const fs::path* const path = slot.exchange(nullptr);
    if (path != nullptr && unlink(path->c_str()) != 0 && errno == EISDIR)
      remove_folder_in_handler(path->c_str());
  }
}

}  // namespace weft
