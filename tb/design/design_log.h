#pragma once

#include <filesystem>
#include <fstream>
#include <set>
#include <string>
#include <string_view>

#include "weft/tb/verilator/rtl_block.h"

namespace weft {

/// Keeps what a user's RTL prints, in a file that is made only when there is something.
/// Each part of a run keeps its first few megabytes.
class DesignLog final : public RtlListener {
 public:
  explicit DesignLog(std::filesystem::path path) : path_(std::move(path)) {}

  /// With no title, nothing is kept until the next part.
  void start_part(std::string title);

  void hear(const char* text) override;
  void note_read(const char* path) override { files_read_.insert(path); }

  /// By $readmemh and the like.
  const std::set<std::string>& files_read() const { return files_read_; }

  /// Empty if nothing was written. Throws InputError if something could not be.
  std::filesystem::path finish();

 private:
  std::filesystem::path path_;
  std::ofstream file_;
  std::set<std::string> files_read_;
  std::string title_;
  std::size_t part_bytes_ = 0;
  bool has_heard_ = false;
};

/// Makes the folder for a file, if need be, and returns the file. Throws InputError.
const std::filesystem::path& with_folder(const std::filesystem::path& file);

}  // namespace weft
