#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/design/port_map.h"

namespace weft {

/// The destinations that may be sent into each input of a switch, and where they lead.
class Routes {
 public:
  using Table = std::map<std::uint64_t, unsigned>;

  explicit Routes(const PortMap& ports)
      : tables_(ports.inputs.size()),
        destinations_(ports.inputs.size(),
                      std::vector<std::vector<std::uint64_t>>(ports.outputs.size() + 1)) {}

  /// The output of a packet that is discarded: one past the last real one.
  unsigned dropped() const { return static_cast<unsigned>(destinations_[0].size() - 1); }

  /// Does nothing if `dest` already leads somewhere.
  void add(unsigned input, std::uint64_t dest, unsigned output) {
    if (tables_[input].emplace(dest, output).second) destinations_[input][output].push_back(dest);
  }

  const Table& of_input(unsigned input) const { return tables_[input]; }
  const std::vector<std::uint64_t>& between(unsigned input, unsigned output) const {
    return destinations_[input][output];
  }
  bool joins(unsigned input, unsigned output) const { return !between(input, output).empty(); }

  /// The input and output of each pair that is joined.
  std::vector<std::pair<unsigned, unsigned>> pairs() const;

  /// As "0→0, 1→1, 2-7→dropped". If the inputs disagree, there is a line for each.
  std::vector<std::string> describe() const;

 private:
  std::string describe(const Table& table) const;

  std::vector<Table> tables_;
  std::vector<std::vector<std::vector<std::uint64_t>>> destinations_;  // by input and output
};

}  // namespace weft
