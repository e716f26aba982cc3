#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "weft/engine/packet_table.h"
#include "weft/fast/engines.h"
#include "weft/fast/lane_probe.h"
#include "weft/fast/sleep_schedule.h"
#include "weft/logic/flat_memory.h"

namespace weft {
namespace {

unsigned tag_bits_in(std::size_t lane_bytes, const Netlist& netlist) {
  const auto lane_bits = static_cast<unsigned>(8 * lane_bytes);
  const unsigned other_bits = netlist.route_bits + 2;  // with valid and last
  return std::min(lane_bits - std::min(other_bits, lane_bits), 32U);
}

/// 2x2 switches and their links, a block in each SIMD lane.
template <class Lane>
class LaneEngine final : public Engine {
 public:
  LaneEngine(const Netlist& netlist, const fast::Kernel& kernel)
      : netlist_(netlist), kernel_(kernel), wiring_(fast::plan_wiring(netlist, kernel.lanes)) {
    for (std::size_t type = 0; type < netlist.types.size(); ++type) {
      const fast::Wiring::BatchPlan& plan = wiring_.batches[type];
      const std::size_t slots = plan.groups * netlist.types[type].capacity_flits();
      batches_.push_back({netlist.types[type], plan.groups, plan.first_wire, plan.taps.data(),
                          allocate(slots * kernel.lanes),
                          allocate(divide_up(plan.groups * kernel.control_bytes, sizeof(Lane)))});
    }
    program_ = {widen(wiring_.patterns),
                allocate(wiring_.wire_vectors * kernel.lanes),
                allocate(wiring_.wire_vectors * kernel.lanes),
                wiring_.endpoint_taps.data(),
                wiring_.endpoint_groups,
                batches_.data(),
                batches_.size(),
                netlist.route_bits};
  }

  Traits traits() const override {
    return {tag_bits_in(sizeof(Lane), netlist_), /*carries_payload=*/false,
            /*rests_when_empty=*/true};
  }

  void settle(EndpointPins& pins) override {
    const fast::PinArrays sources = fast::arrays_of(pins.sources);
    const fast::PinArrays sinks = fast::arrays_of(pins.sinks);
    if (schedule_.is_busy()) return kernel_.settle(program_, sources, sinks);
    schedule_.settle_awake(pins, [&](const fast::Wiring::Part& word) {
      kernel_.settle_word(program_, sources, sinks, word.index, word.taps);
    });
  }

  const StreamPins& probe() override {
    if (!probe_) {
      fast::ProbeWiring plan = fast::plan_probe(wiring_, kernel_.lanes);
      const Lane* const patterns = widen(plan.patterns);
      probe_.emplace(wiring_, std::move(plan), patterns, kernel_);
    }
    const bool has_missed_none = std::exchange(cycles_since_probe_, 0) <= 1;
    return has_missed_none && !schedule_.is_busy() ? probe_->read_again(program_, schedule_.awake())
                                                   : probe_->read_all(program_);
  }

  void clock() override {
    if (schedule_.is_busy()) {
      kernel_.clock(program_);
      schedule_.pass_busy_cycle();
    } else {
      schedule_.clock_awake([&](const fast::Wiring::Part& group) {
        return kernel_.clock_group(program_, batches_[group.batch], group.index, group.taps);
      });
    }
    std::swap(program_.wires, program_.next_wires);
    ++cycles_since_probe_;
  }

 private:
  /// Zeroed, which is every block's reset state, and aligned for any vector.
  Lane* allocate(std::size_t lanes) { return memory_.emplace_back(lanes).data(); }

  const Lane* widen(const std::vector<std::int8_t>& patterns) {
    Lane* const lanes = allocate(patterns.size());
    std::copy(patterns.begin(), patterns.end(), lanes);
    return lanes;
  }

  const Netlist& netlist_;
  fast::Kernel kernel_;
  fast::Wiring wiring_;
  fast::SleepSchedule schedule_{wiring_};
  std::vector<std::vector<Lane, logic::FlatMemory<Lane>>> memory_;
  std::vector<fast::Batch> batches_;
  fast::Program program_{};
  std::optional<fast::LaneProbe> probe_;
  Cycle cycles_since_probe_ = 2;  // as if one had been missed
};

bool is_wide_enough(const fast::Kernel& kernel, const Netlist& netlist) {
  return tag_bits_in(kernel.lane_bytes, netlist) >= tag_bits_needed(netlist);
}

}  // namespace

std::unique_ptr<Engine> fast::make_lane_engine(const Netlist& netlist) {
  const fast::InstructionSet& best = *fast::usable_instruction_sets().front();
  return make_fast_engine(netlist, is_wide_enough(best.narrow, netlist) ? best.narrow : best.wide);
}

std::unique_ptr<Engine> make_fast_engine(const Netlist& netlist, const fast::Kernel& kernel) {
  if (!is_wide_enough(kernel, netlist)) {
    throw std::invalid_argument("the kernel's lanes cannot tell this fabric's packets apart");
  }
  if (kernel.lane_bytes == sizeof(std::uint32_t)) {
    return std::make_unique<LaneEngine<std::uint32_t>>(netlist, kernel);
  }
  return std::make_unique<LaneEngine<std::uint64_t>>(netlist, kernel);
}

}  // namespace weft
