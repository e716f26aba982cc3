#pragma once

#include <atomic>
#include <filesystem>

namespace weft {

/// A file or folder that is removed with this object, or by remove_transients() if that comes
/// first.
class Transient {
 public:
  explicit Transient(const std::filesystem::path& path);
  Transient(const Transient&) = delete;
  Transient& operator=(const Transient&) = delete;
  ~Transient();

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
  std::atomic<const std::filesystem::path*>* listed_at_ = nullptr;
};

/// For the handler of a signal that is about to end the process, and so run no destructor.
void remove_transients();

}  // namespace weft
