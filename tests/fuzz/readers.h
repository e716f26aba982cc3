#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace weft::test {

/// One kind of input that users write, and the part of Weft that reads it.
struct Reader {
  std::string name;    ///< and that of its file
  std::string sample;  ///< a sound input
  bool is_text_file;
  /// Writes the bytes to that file if they need one, and says what was read. Throws InputError.
  std::string (*read)(const std::string& bytes, const std::filesystem::path& file);
};

const std::vector<Reader>& readers();

}  // namespace weft::test
