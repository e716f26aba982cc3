#include "weft/base/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace weft {
namespace {

int require(int result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path)
    : descriptor_(require(
          open(path.c_str(),
               O_RDONLY | O_CLOEXEC | (std::filesystem::is_directory(path) ? 0 : O_CREAT), 0666))) {
  require(flock(descriptor_, LOCK_EX));
}

FileLock::~FileLock() { close(descriptor_); }

void FileLock::sync() const { require(fsync(descriptor_)); }

}  // namespace weft
