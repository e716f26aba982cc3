#pragma once

#include <set>
#include <vector>

#include "weft/tb/verify/prober.h"

namespace weft {

/// Every destination of up to 8 bits. Of a wider one: the low values, small numbers at each shift,
/// and the addresses that the design's file gives.
std::vector<std::uint64_t> destinations_to_try(const Design& design);

std::set<unsigned> outputs_in(const Routes::Table& table);

/// Where single packets come out of an idle switch.
class RouteSurvey {
 public:
  enum class Effort : bool { Quick, Thorough };

  RouteSurvey(const Design& design, Prober& prober, Effort effort);

  /// By input.
  const std::vector<Routes::Table>& seen() const { return seen_; }
  const std::set<unsigned>& reached() const { return reached_; }
  /// Less those that every input is forbidden.
  std::vector<unsigned> unreached() const;
  bool is_exhaustive() const;

 private:
  void scan(unsigned inputs);
  bool is_any_output_slow();
  bool try_route(unsigned input, std::uint64_t dest, Cycle wait_cycles);

  const Design& design_;
  Prober& prober_;
  std::vector<std::uint64_t> candidates_;
  std::vector<Routes::Table> seen_;
  std::set<std::uint64_t> delivered_;
  std::set<unsigned> reached_;
  Cycle slowest_cycles_ = 0;
};

}  // namespace weft
