#include "weft/tb/design/design_log.h"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "weft/base/text.h"

namespace weft {

namespace fs = std::filesystem;

void DesignLog::start_part(std::string title) {
  title_ = std::move(title);
  part_bytes_ = 0;
}

// Nothing may be thrown through the Verilated code, so failures wait for finish().
void DesignLog::hear(const char* text) {
  constexpr std::size_t most_bytes = 4 << 20;
  if (title_.empty() || part_bytes_ >= most_bytes) return;
  if (!std::exchange(has_heard_, true)) {
    std::error_code shows_in_the_stream;
    fs::create_directories(path_.parent_path(), shows_in_the_stream);
    file_.open(path_);
  }
  if (part_bytes_ == 0) file_ << "==== " << title_ << '\n';
  file_ << text;
  part_bytes_ += std::strlen(text);
  if (part_bytes_ >= most_bytes) file_ << "==== the rest of this part is left out\n";
}

fs::path DesignLog::finish() {
  if (!has_heard_) return {};
  if (!file_.flush()) {
    throw InputError(fmt::format("cannot write {}; give --out a writable folder with room",
                                 quote(path_.string())));
  }
  return path_;
}

const fs::path& with_folder(const fs::path& file) {
  std::error_code error;
  if (file.has_parent_path()) fs::create_directories(file.parent_path(), error);
  if (error) {
    throw InputError(fmt::format("cannot make {}: {}; give --out a writable folder",
                                 quote(file.parent_path().string()), error.message()));
  }
  return file;
}

}  // namespace weft
