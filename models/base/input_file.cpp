#include "weft/base/input_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <iterator>
#include <system_error>

#include "weft/base/text.h"

namespace weft {

std::string read_file(const std::filesystem::path& path) try {
  std::ifstream file;
  file.exceptions(std::ios::failbit);
  file.open(path, std::ios::binary);
  return {std::istreambuf_iterator<char>{file}, {}};
} catch (const std::ios::failure&) {
  throw InputError(fmt::format("cannot read {}: {}; check the path", quote(path.string()),
                               std::generic_category().message(errno)));
}

std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder) {
  std::error_code no_folder;
  std::vector<std::filesystem::path> files{std::filesystem::directory_iterator{folder, no_folder},
                                           {}};
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace weft
