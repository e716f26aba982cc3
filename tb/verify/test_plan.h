#pragma once

#include <cstdint>
#include <vector>

#include "weft/tb/verify/profile.h"

namespace weft {

/// The episodes that a switch is verified with. The directed ones come first, the simplest before
/// the rest, and then random ones without end. Each follows from the seed and its number alone.
class TestPlan {
 public:
  /// What the switch's performance is read from.
  enum Measurement : std::size_t { Uniform, Shifted, Fairness, Measurements };

  /// One episode runs for a fifth of `cycles`, with no reset, for counters to wrap.
  TestPlan(const PortMap& ports, const Behaviour& behaviour, std::uint64_t seed, Cycle cycles);

  std::size_t directed_episodes() const { return 1 + directed_.size(); }
  Episode episode(std::size_t number) const;

  /// The number of the episode for a measurement.
  std::size_t number_of(Measurement measurement) const { return 1 + first_measured_ + measurement; }
  /// The cycles of those episodes in which the switch is full and no source has run dry.
  Cycle window_start() const { return 100 + 2 * behaviour_.most_latency_cycles; }
  static constexpr Cycle window_cycles = 2000;
  unsigned measured_beats() const { return std::min(4U, behaviour_.max_beats); }
  unsigned measured_output() const { return behaviour_.routes.pairs().front().second; }

 private:
  Episode every_route(Random& random) const;
  void plan_corners();
  void plan_audits();
  void plan_measurements();
  void plan_long_runs(Cycle cycles);
  Profile draw_profile(Random& random, std::size_t number) const;
  std::uint64_t inputs_to(unsigned output) const;

  const PortMap& ports_;
  const Behaviour& behaviour_;
  std::uint64_t seed_;
  std::vector<Profile> directed_;
  std::size_t first_measured_ = 0;
};

}  // namespace weft
