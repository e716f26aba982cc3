#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace weft {

/// Each node's successors.
using Digraph = std::vector<std::vector<std::uint32_t>>;

/// The nodes of some cycle, in order; or none. The search has its own stack, since paths can be
/// very long.
inline std::vector<std::uint32_t> find_cycle(const Digraph& graph) {
  enum Mark : std::uint8_t { New, OnPath, Done };
  std::vector<Mark> marks(graph.size(), New);
  std::vector<std::uint32_t> path;
  std::vector<std::uint32_t> tried(graph.size());  // of each node's successors
  for (std::uint32_t root = 0; root < graph.size(); ++root) {
    if (marks[root] == New) path.push_back(root);
    while (!path.empty()) {
      const std::uint32_t node = path.back();
      marks[node] = tried[node] < graph[node].size() ? OnPath : Done;
      if (marks[node] == Done) {
        path.pop_back();
        continue;
      }
      const std::uint32_t next = graph[node][tried[node]++];
      if (marks[next] == OnPath) return {std::find(path.begin(), path.end(), next), path.end()};
      if (marks[next] == New) path.push_back(next);
    }
  }
  return {};
}

}  // namespace weft
