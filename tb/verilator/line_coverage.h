#pragma once

#include <string>
#include <vector>

#include "weft/tb/verilator/path_aliases.h"

namespace weft {

/// Points that a run was meant to reach, and the names of those that it did not.
struct Coverage {
  void add(bool is_reached, const std::string& name) {
    ++points;
    if (!is_reached) holes.push_back(name);
  }
  std::size_t reached() const { return points - holes.size(); }

  std::size_t points = 0;
  std::vector<std::string> holes;
};

/// From the text of Verilator's coverage file. A point is a block or one way of a branch, named
/// as "fifo.sv:42 (else)", and counts as reached if it is in any instance of its module.
Coverage read_line_coverage(const std::string& text, const PathAliases& aliases);

}  // namespace weft
