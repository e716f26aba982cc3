#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "weft/waves/blocking.h"

namespace weft {

/// Counts all blocking events, and keeps the longest few and the first.
class BlockingLog {
 public:
  explicit BlockingLog(std::size_t keep) : keep_(keep) {}

  void add(const BlockingEvent& event);

  std::uint64_t count() const { return count_; }

  /// Longest first, and then earliest first.
  std::vector<BlockingEvent> longest() const;

  /// The earliest event inside the fabric; failing that, the earliest at a source.
  const std::optional<BlockingEvent>& first() const { return first_; }

 private:
  std::size_t keep_;
  std::uint64_t count_ = 0;
  std::vector<BlockingEvent> heap_;  // the shortest on top
  std::optional<BlockingEvent> first_;
};

}  // namespace weft
