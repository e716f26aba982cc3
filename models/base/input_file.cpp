#include "weft/base/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "weft/base/text.h"

namespace weft {

std::ifstream open_file(const std::filesystem::path& path) try {
  std::ifstream file;
  file.exceptions(std::ios::failbit);
  file.open(path, std::ios::binary);
  file.rdbuf()->sgetc();  // a folder opens, and fails only here
  file.exceptions(std::ios::goodbit);
  return file;
} catch (const std::ios::failure&) {
  throw InputError(fmt::format("cannot read {}: {}; check the path", quote(path.string()),
                               std::generic_category().message(errno)));
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file = open_file(path);
  return {std::istreambuf_iterator<char>{file}, {}};
}

std::string read_settings_file(const std::filesystem::path& path) {
  constexpr std::uint64_t most_bytes = 1 << 28;
  std::error_code is_no_plain_file;
  const bool is_known_too_large =
      file_size(path, is_no_plain_file) > most_bytes && !is_no_plain_file;
  std::ifstream file = open_file(path);
  std::string text;
  for (std::array<char, 1 << 16> part; file;) {
    file.read(part.data(), part.size());
    if (is_known_too_large || text.size() + file.gcount() > most_bytes) {
      throw InputError(fmt::format("{} has over {} bytes, the limit; check that it is the file",
                                   quote(path.string()), most_bytes));
    }
    text.append(part.data(), file.gcount());
  }
  return text;
}

bool LineReader::read(std::string& line) {
  constexpr std::size_t longest_line = 1 << 16;
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::streambuf& bytes = *file_.rdbuf();
  if (bytes.sgetc() == EOF) return false;
  ++line_number_;
  line.clear();
  int byte = bytes.sbumpc();
  for (; byte != EOF && byte != '\n' && byte != '\r'; byte = bytes.sbumpc()) {
    if (byte == 0) throw InputError(place() + ": this is not UTF-8 text; save it as that");
    if (line.size() == longest_line) {
      throw InputError(fmt::format("{}: the line has over {} bytes; check that this is the file",
                                   place(), longest_line));
    }
    line.push_back(static_cast<char>(byte));
  }
  if (byte == '\r' && bytes.sgetc() == '\n') bytes.sbumpc();
  if (starts_with(line, byte_order_mark)) line.erase(0, byte_order_mark.size());
  return true;
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::error_code no_folder;
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator{folder, no_folder},
                                           {}};
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace weft
