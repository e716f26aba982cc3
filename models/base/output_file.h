#pragma once

#include <cstdio>
#include <filesystem>
#include <optional>
#include <string_view>

#include "weft/base/transient.h"

namespace weft {

/// A file that appears under its name only once it is whole. Until commit(), the text goes to a
/// sibling whose name ends in ".partial". Devices, pipes and the standard streams are written
/// directly. Every failure throws InputError.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  /// All that a full disk can fail, for files that must appear together.
  void close();
  void commit();

  /// For a pipe that leads to that file, so that a failure names the file.
  void name_as(std::filesystem::path path) { path_ = std::move(path); }

  const std::filesystem::path& path() const { return path_; }
  const std::filesystem::path& partial_path() const { return partial_.value().path(); }
  bool is_device() const { return !partial_; }

 private:
  [[noreturn]] void fail(int error_number) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  // path_, past any symbolic links
  std::optional<Transient> partial_;
  std::FILE* stream_ = nullptr;
};

/// Throws now if writing the file would. An empty path, and a pipe, which could be opened only
/// once, are let pass.
void require_writable(const std::filesystem::path& path);

/// Writes the whole of a file through OutputFile.
void write_file(const std::filesystem::path& path, std::string_view text);

}  // namespace weft
