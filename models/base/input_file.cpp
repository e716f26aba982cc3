#include "weft/base/input_file.h"

#include <fmt/format.h>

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

}  // namespace weft
