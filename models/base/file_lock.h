#pragma once

#include <filesystem>

namespace weft {

/// Makes other processes that lock the same file wait. The system lets go even for a process that
/// is killed. Failures throw std::system_error.
class FileLock {
 public:
  /// A file, which is created if there is none, or a folder.
  explicit FileLock(const std::filesystem::path& path);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  /// Waits until the file's contents are on the disk.
  void sync() const;

 private:
  int descriptor_;
};

}  // namespace weft
