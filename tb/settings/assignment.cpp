#include "weft/tb/settings/assignment.h"

#include <fmt/format.h>

#include <algorithm>

namespace weft {

namespace fs = std::filesystem;

const std::string& Assignment::value() const {
  if (values.size() != 1) {
    throw InputError(fmt::format("{} takes one value, not {}", key, values.size()));
  }
  return values.front();
}

std::vector<fs::path> Assignment::paths() const {
  std::vector<fs::path> result;
  result.reserve(values.size());
  for (const std::string& text : values) result.push_back(path_of(text));
  return result;
}

fs::path Assignment::path_of(const std::string& text) const {
  if (text.empty() || std::any_of(text.begin(), text.end(), [](uint8_t c) { return c < ' '; })) {
    throw InputError(
        fmt::format("{} is empty or has a control character; give a plain path", quote(text)));
  }
  return folder / text;
}

unsigned parse_jobs(const Assignment& given) {
  const std::uint32_t jobs = parse_count32(given.value());
  require_range("jobs", jobs, 1, 4096);
  return jobs;
}

}  // namespace weft
