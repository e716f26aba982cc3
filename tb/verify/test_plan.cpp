#include "weft/tb/verify/test_plan.h"

#include <algorithm>

#include "weft/tb/traffic/workload.h"
#include "weft/tb/verify/packet_maker.h"

namespace weft {
namespace {

using Aim = Profile::Aim;

constexpr std::uint64_t all = ~std::uint64_t{0};

Profile saturating(Aim aim, unsigned output, unsigned most_beats, Cycle cycles) {
  Profile profile;
  profile.aim = aim;
  profile.output = output;
  profile.most_beats = most_beats;
  profile.cycles = cycles;
  return profile;
}

Profile stalled(Profile profile, double share, Cycle opening_cycles = 0) {
  profile.stalled_outputs = all;
  profile.stall_share = share;
  profile.opening_stall_cycles = opening_cycles;
  return profile;
}

}  // namespace

TestPlan::TestPlan(const PortMap& ports, const Behaviour& behaviour, std::uint64_t seed,
                   Cycle cycles)
    : ports_(ports), behaviour_(behaviour), seed_(seed) {
  plan_corners();
  for (std::size_t index = 0, whole = directed_.size(); index < whole; ++index) {
    directed_.push_back(directed_[index]);
    directed_.back().is_cut_by_reset = true;
  }
  plan_audits();
  plan_measurements();
  plan_long_runs(cycles);
}

std::uint64_t TestPlan::inputs_to(unsigned output) const {
  std::uint64_t inputs = 0;
  for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
    inputs |= std::uint64_t{behaviour_.routes.joins(input, output)} << input;
  }
  return inputs;
}

void TestPlan::plan_corners() {
  const Cycle fill_cycles = 8 + 2 * behaviour_.capacity_flits + behaviour_.most_latency_cycles;
  const unsigned outputs = ports_.outputs.size();
  Profile lazy = saturating(Aim::Uniform, 0, 3, 40);
  lazy.has_lazy_sinks = true;
  directed_.push_back(lazy);
  for (const unsigned beats : {1, 4}) {
    // Each input fills its buffers, alone, and they are then drained a beat at a time.
    for (unsigned input = 0; input < ports_.inputs.size(); ++input) {
      directed_.push_back(
          stalled(saturating(Aim::OneOutput, input, beats, 6 * fill_cycles), 0.6, fill_cycles));
      directed_.back().inputs = std::uint64_t{1} << input;
    }
    for (unsigned output = 0; output < outputs; ++output) {
      Profile contention =
          saturating(Aim::OneOutput, output, beats, Cycle{8} * ports_.lanes() * beats);
      contention.inputs = inputs_to(output);
      directed_.push_back(contention);
      contention.gap_chance = 0.3;
      directed_.push_back(stalled(contention, 0.4, fill_cycles));
    }
  }
  directed_.push_back(stalled(saturating(Aim::Uniform, 0, 3, 200), 0.3));
  directed_.back().drop_chance = 0.4;
  directed_.back().withdraws = true;
  // Longer than the buffers, and than an 8-bit counter of beats.
  directed_.push_back(stalled(saturating(Aim::TwoOutputs, 0, 300, 1), 0.1));
  directed_.back().least_beats = directed_.back().most_beats =
      std::max(300U, behaviour_.capacity_flits + 2);
  directed_.push_back(stalled(saturating(Aim::Uniform, 0, 4, 50), 0.1, 1100 + fill_cycles));
  Profile pausing = saturating(Aim::OneOutput, 0, 2, 1200);
  pausing.least_beats = 2;
  pausing.gap_chance = 1;
  pausing.gap_cycles = 300;
  directed_.push_back(pausing);
}

/// Every input and every output is on some audited path.
void TestPlan::plan_audits() {
  std::uint64_t inputs = 0;
  std::uint64_t outputs = 0;
  for (const auto& [input, output] : behaviour_.routes.pairs()) {
    if ((inputs >> input & outputs >> output & 1) != 0) continue;
    inputs |= std::uint64_t{1} << input;
    outputs |= std::uint64_t{1} << output;
    Profile profile =
        stalled(saturating(Aim::TwoOutputs, output, 4, 600 + 20 * behaviour_.capacity_flits), 0.4);
    profile.mean_stall_cycles = 3;
    profile.gap_chance = 0.1;
    profile.drop_chance = 0.1;
    profile.audit = {input, output, (input + output) % ports_.vcs};
    directed_.push_back(profile);
  }
}

void TestPlan::plan_measurements() {
  first_measured_ = directed_.size();
  const Cycle cycles = (window_start() + window_cycles) * 5 / 4;
  for (const Aim aim : {Aim::Uniform, Aim::Shifted, Aim::OneOutput}) {
    const bool is_fairness = aim == Aim::OneOutput;
    Profile profile = saturating(aim, is_fairness ? measured_output() : 1, measured_beats(),
                                 is_fairness ? cycles * ports_.inputs.size() : cycles);
    profile.least_beats = profile.most_beats;
    profile.inputs = is_fairness ? inputs_to(profile.output) : all;
    directed_.push_back(profile);
  }
}

void TestPlan::plan_long_runs(Cycle cycles) {
  // Long enough for two inputs that take turns to starve a third.
  const Cycle contended_cycles = behaviour_.bypass_limit(ports_) * (ports_.inputs.size() + 2);
  for (unsigned output = 0;
       output < ports_.outputs.size() && output * contended_cycles < cycles / 2; ++output) {
    directed_.push_back(saturating(Aim::OneOutput, output, 1, contended_cycles));
    directed_.back().inputs = inputs_to(output);
  }
  constexpr Cycle longest_cycles = 1 << 18;
  const auto [input, output] = behaviour_.routes.pairs().back();
  directed_.push_back(saturating(Aim::OneOutput, output, 1, std::min(cycles / 5, longest_cycles)));
  directed_.back().inputs = std::uint64_t{1} << input;
}

/// One packet at a time, so that the plainest faults give the plainest failures.
Episode TestPlan::every_route(Random& random) const {
  PacketMaker maker{ports_, behaviour_, random};
  Episode episode;
  Cycle cycle = 0;
  for (const unsigned beats : {1U, std::min(3U, behaviour_.max_beats)}) {
    for (const auto& [input, output] : behaviour_.routes.pairs()) {
      episode.packets.push_back(maker.make(input, random.below(ports_.vcs), output, beats, cycle));
      cycle += beats + std::min<Cycle>(behaviour_.most_latency_cycles, 16) + 1;
    }
  }
  return episode;
}

/// Each choice is extreme more often than not, since rare faults need several extremes at once.
Profile TestPlan::draw_profile(Random& random, std::size_t number) const {
  const auto one_of = [&](auto... choices) { return random.pick(std::array{choices...}); };
  const unsigned capacity = std::max(behaviour_.capacity_flits, 1U);
  Profile profile;
  profile.cycles = std::min<Cycle>(50 + 10 * number, 1000) + 4 * capacity;
  // A statement for each draw, since compilers differ in the order of a call's arguments.
  const std::uint64_t a_quarter = random.bits() & random.bits();
  profile.inputs = one_of(all, all, random.bits(), a_quarter);
  profile.inputs |= std::uint64_t{1} << random.below(ports_.inputs.size());
  profile.aim =
      one_of(Aim::Uniform, Aim::Uniform, Aim::OneOutput, Aim::TwoOutputs, Aim::Shifted, Aim::Runs);
  profile.output = random.below(ports_.outputs.size());
  profile.drop_chance = one_of(0.0, 0.05, 0.5);
  profile.load = one_of(1.0, 1.0, 0.8, 0.5, 0.15);
  profile.most_beats = one_of(1U, 2U, 3U, 4U, 8U, capacity, 2 * capacity + 2, 70U);
  profile.least_beats = one_of(1U, 1U, 1U, profile.most_beats);
  profile.gap_chance = one_of(0.0, 0.0, 0.1, 0.5);
  profile.opening_stall_cycles = one_of(0U, 0U, 0U, 2 * capacity);
  profile.stalled_outputs = one_of(all, all, random.bits(), std::uint64_t{0});
  profile.stall_share = one_of(0.05, 0.3, 0.5, 0.85);
  profile.mean_stall_cycles = one_of(1.0, 1.5, 4.0, 2.0 * capacity, 40.0);
  profile.has_lazy_sinks = random.below(8) == 0;
  profile.withdraws = random.below(2) == 0;
  profile.is_cut_by_reset = random.below(2) == 0;
  return profile;
}

Episode TestPlan::episode(std::size_t number) const {
  Random random{seed_, ForEpisodes, number};
  if (number == 0) return every_route(random);
  const Profile profile = number < directed_episodes()
                              ? directed_[number - 1]
                              : draw_profile(random, number - directed_episodes());
  return draw_episode(profile, ports_, behaviour_, random);
}

}  // namespace weft
