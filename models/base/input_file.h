#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

namespace weft {

/// The whole of a file. Throws InputError.
std::string read_file(const std::filesystem::path& path);

/// The same for a file of settings, which is refused if it is far larger than any needs to be.
std::string read_settings_file(const std::filesystem::path& path);

/// For reading as it is needed. Throws InputError.
std::ifstream open_file(const std::filesystem::path& path);

/// Reads UTF-8 text, with any line ending or a byte-order mark. Other bytes throw InputError.
class LineReader {
 public:
  explicit LineReader(const std::filesystem::path& path) : path_(path), file_(open_file(path)) {}

  /// False at the end.
  bool read(std::string& line);

  /// Of the last line: "flows.csv:7".
  std::string place() const { return place_of(line_number_); }
  std::string place_of(std::size_t line) const {
    return path_.string() + ":" + std::to_string(line);
  }
  std::size_t line_number() const { return line_number_; }

 private:
  std::filesystem::path path_;
  std::ifstream file_;
  std::size_t line_number_ = 0;
};

/// What is in a folder, in order of name. It is empty if there is no such folder.
std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

}  // namespace weft
