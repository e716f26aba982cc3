#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "weft/tb/traffic/workload.h"

namespace weft {

struct TracedPacket {
  Cycle cycle;  ///< the earliest at which it is created
  Endpoint source;
  Endpoint destination;
  std::uint32_t flits;
  std::uint32_t id = 0;
  std::vector<std::uint32_t> dependants{};  ///< the ids of later packets that wait for it to arrive
};

/// Reads a trace as it is needed, in order of cycle. Whatever is wrong throws InputError.
class TraceFile {
 public:
  TraceFile() = default;
  TraceFile(const TraceFile&) = delete;
  TraceFile& operator=(const TraceFile&) = delete;
  virtual ~TraceFile() = default;

  /// A name that ends in ".bz2" or ".tra" is netrace's, whose bytes fill flits of `data_bits`. Any
  /// other is a table of cycle, src, dst and flits.
  static std::unique_ptr<TraceFile> open(const std::filesystem::path& path, Endpoint endpoints,
                                         unsigned data_bits);

  virtual std::optional<TracedPacket> next() = 0;
};

/// Throws InputError for a pipe.
void require_rereadable(const std::filesystem::path& trace);

/// Reads the whole of the workload's trace, and sets its cycles, load and packet lengths to suit.
void size_up_trace(Workload& workload, Endpoint endpoints, unsigned data_bits);

}  // namespace weft
