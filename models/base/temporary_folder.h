#pragma once

#include <filesystem>

namespace weft {

/// A new folder in the system's place for those, which is removed with all that is in it.
class TemporaryFolder {
 public:
  /// Throws InputError.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace weft
