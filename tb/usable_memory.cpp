#include "weft/tb/usable_memory.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <limits>

#include "weft/base/text.h"

namespace weft {
namespace {

/// A control group is held to its own limit and to those of all above it. None is a missing file,
/// or the word "max".
double least_limit_along(std::filesystem::path folder, const std::filesystem::path& group,
                         const char* file) {
  double least = std::numeric_limits<double>::infinity();
  for (const std::filesystem::path& part : group) {
    folder /= part.relative_path();
    if (double bytes = 0; std::ifstream{folder / file} >> bytes) least = std::min(least, bytes);
  }
  return least;
}

}  // namespace

double usable_memory_bytes(const std::filesystem::path& root) {
  double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(getpagesize());
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
  }
  // A line is NUMBER:CONTROLLERS:GROUP. Version 2 of control groups names no controller.
  std::ifstream groups{root / "proc/self/cgroup"};
  for (std::string line; std::getline(groups, line);) {
    const std::vector<std::string> parts = split(line, ":");
    if (parts.size() != 3 || !(parts[1].empty() || parts[1] == "memory")) continue;
    bytes = std::min(bytes,
                     least_limit_along(root / "sys/fs/cgroup" / parts[1], parts[2],
                                       parts[1].empty() ? "memory.max" : "memory.limit_in_bytes"));
  }
  return bytes;
}

}  // namespace weft
