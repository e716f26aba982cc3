#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "weft/logic/route_unit.h"

// The behaviour of rtl/router.sv and of its two adapters, where the contracts stand.
//
// The registers are laid out by channel: each channel has those of the output that drives it, and
// those of the input that it feeds. A lane is one VC of a channel. So the same steps serve one
// router in a SystemC module, and every router of a fabric in the fast engine, where a flit's
// output lane is the very lane that it arrives in.
namespace weft::logic {

using Lane = std::uint32_t;

/// A flit's control bits. The handle is the caller's own, and stands for the rest of the flit.
struct RouterFlit {
  static constexpr unsigned handle_bits = 31;

  static RouterFlit of(std::uint32_t route, std::uint32_t handle, bool last) {
    return {std::uint64_t{route} << 32 | handle << 1 | std::uint32_t{last}};
  }
  std::uint32_t route() const { return static_cast<std::uint32_t>(bits >> 32); }
  std::uint32_t handle() const { return static_cast<std::uint32_t>(bits) >> 1; }
  bool last() const { return (bits & 1) != 0; }

  std::uint64_t bits;
};

// The fields are 16 bits wide because a store to a byte may alias anything, and costs reloads.
struct alignas(16) LaneRegisters {
  // Of the input
  Lane target;  ///< the output lane of the packet at the front
  std::uint16_t front;
  std::uint16_t count;
  std::uint16_t holding;  ///< its packet has the target's lock
  // Of the output
  std::uint16_t locked;
  std::uint16_t credits;
};

/// Each requester ranks itself by its distance from the one with priority, and the least rank wins.
struct RoundRobin {
  static constexpr std::uint16_t nobody = 0xffff;

  std::uint16_t rank_of(unsigned requester, unsigned mask) const {
    return static_cast<std::uint16_t>((requester - priority) & mask);
  }
  void enter(std::uint16_t rank, bool takes_part) {
    best = std::min(best, static_cast<std::uint16_t>(rank | (takes_part - 1)));
  }
  /// The winner clears the contest, which the losers still lose.
  bool is_won_by(std::uint16_t rank) {
    const bool wins = rank == best;
    best |= static_cast<std::uint16_t>(-int{wins});
    return wins;
  }
  void pass_priority_if(bool passes, unsigned winner) {
    priority ^= static_cast<std::uint16_t>((priority ^ (winner + 1)) & -unsigned{passes});
  }

  std::uint16_t priority = 0;
  std::uint16_t best = nobody;
};

struct alignas(16) ChannelRegisters {
  RoundRobin among_vcs;     ///< of the input
  RoundRobin among_inputs;  ///< of the output
  std::uint16_t input_port = 0;
};

/// The steps of a cycle. Each is called for all lanes concerned before the next step begins:
/// request, bid, grant and commit; then push, route and add_credit for what arrives.
/// This is a view, cheap to copy, of what RouterRegisters owns.
class RouterSteps {
 public:
  Lane lane_of(std::uint32_t channel, unsigned vc) const { return channel << vc_bits_ | vc; }
  std::uint32_t channel_of(Lane lane) const { return lane >> vc_bits_; }
  unsigned vc_of(Lane lane) const { return lane & vc_mask_; }

  bool is_empty(Lane lane) const { return lanes_[lane].count == 0; }
  RouterFlit front(Lane lane) const { return slots_[slot_of(lane, lanes_[lane].front)]; }
  Lane target(Lane lane) const { return lanes_[lane].target; }
  bool has_credit(Lane lane) const { return lanes_[lane].credits != 0; }

  /// Where the next flit pushed will lie, among all slots.
  std::size_t next_slot(Lane lane) const {
    return slot_of(lane, lanes_[lane].front + lanes_[lane].count);
  }

  /// Returns whether the flit is now the front one, and so needs routing.
  bool push(Lane lane, RouterFlit flit) const {
    slots_[next_slot(lane)] = flit;
    return lanes_[lane].count++ == 0;
  }

  RouterFlit pop(Lane lane) const {
    const RouterFlit flit = front(lane);
    ++lanes_[lane].front;
    --lanes_[lane].count;
    return flit;
  }

  void spend_credit(Lane lane) const { --lanes_[lane].credits; }
  void add_credit(Lane lane) const { ++lanes_[lane].credits; }

  /// Finds the target of the front flit. `output_channel(port)` numbers the router's outputs.
  template <class OutputChannel>
  void route(Lane lane, const RouteTable& table, const VcPlan& plan,
             OutputChannel&& output_channel) const {
    const std::uint32_t header = front(lane).route();
    const RouteEntry entry = table.look_up(header);
    const bool descends = table.descends(channels_[channel_of(lane)].input_port);
    lanes_[lane].target =
        lane_of(output_channel(entry.port), plan.next_vc(entry.vc, header, vc_of(lane), descends));
  }

  /// Returns whether the lane could send, and if so enters it against its input's other VCs.
  bool request(Lane lane) const {
    const LaneRegisters& own = lanes_[lane];
    const LaneRegisters& out = lanes_[own.target];
    const bool could_send = (own.count != 0) & (out.credits != 0) & (out.locked == own.holding);
    RoundRobin& input = channels_[channel_of(lane)].among_vcs;
    input.enter(input.rank_of(lane, vc_mask_), could_send);
    return could_send;
  }

  /// For a lane that could send. Returns whether it won its input, and if so enters that against
  /// the other inputs that want the output.
  bool bid(Lane lane) const {
    ChannelRegisters& input = channels_[channel_of(lane)];
    const bool wins = input.among_vcs.is_won_by(input.among_vcs.rank_of(lane, vc_mask_));
    RoundRobin& output = output_of(lane);
    output.enter(output.rank_of(input.input_port, max_ports - 1), wins);
    return wins;
  }

  /// For a lane that won its input. Returns whether it won the output too.
  bool grant(Lane lane) const {
    RoundRobin& output = output_of(lane);
    return output.is_won_by(output.rank_of(channels_[channel_of(lane)].input_port, max_ports - 1));
  }

  /// The clock edge for a lane that was granted. Returns the flit, which is for target(lane).
  RouterFlit commit(Lane lane) const {
    const RouterFlit flit = pop(lane);
    LaneRegisters& own = lanes_[lane];
    spend_credit(own.target);
    own.holding = lanes_[own.target].locked = !flit.last();
    ChannelRegisters& input = channels_[channel_of(lane)];
    input.among_vcs.pass_priority_if(flit.last(), vc_of(lane));
    output_of(lane).pass_priority_if(flit.last(), input.input_port);
    return flit;
  }

 private:
  friend class RouterRegisters;

  std::size_t slot_of(Lane lane, unsigned position) const {
    return std::size_t{lane} << slot_bits_ | (position & slot_mask_);
  }
  RoundRobin& output_of(Lane lane) const {
    return channels_[channel_of(target(lane))].among_inputs;
  }

  LaneRegisters* lanes_ = nullptr;
  ChannelRegisters* channels_ = nullptr;
  RouterFlit* slots_ = nullptr;
  unsigned vc_bits_ = 0;
  unsigned vc_mask_ = 0;
  unsigned slot_bits_ = 0;
  unsigned slot_mask_ = 0;
};

/// The registers and buffers of some channels.
class RouterRegisters {
 public:
  RouterRegisters(std::size_t channels, unsigned vcs, unsigned depth)
      : depth_(static_cast<std::uint16_t>(depth)), channels_(channels) {
    while (1U << steps_.vc_bits_ < vcs) ++steps_.vc_bits_;
    while (1U << steps_.slot_bits_ < depth) ++steps_.slot_bits_;
    steps_.vc_mask_ = (1U << steps_.vc_bits_) - 1;
    steps_.slot_mask_ = (1U << steps_.slot_bits_) - 1;
    lanes_.resize(channels << steps_.vc_bits_);
    slots_.resize(lanes_.size() << steps_.slot_bits_);
    steps_.lanes_ = lanes_.data();
    steps_.channels_ = channels_.data();
    steps_.slots_ = slots_.data();
    reset();
  }
  RouterRegisters(const RouterRegisters&) = delete;
  RouterRegisters& operator=(const RouterRegisters&) = delete;

  void reset() {
    std::fill(lanes_.begin(), lanes_.end(), LaneRegisters{0, 0, 0, 0, 0, depth_});
    for (ChannelRegisters& channel : channels_) channel = {{}, {}, channel.input_port};
  }

  /// Says which of its router's inputs a channel feeds.
  void set_input_port(std::uint32_t channel, unsigned port) {
    channels_[channel].input_port = static_cast<std::uint16_t>(port);
  }

  RouterSteps steps() const { return steps_; }
  std::size_t lane_count() const { return lanes_.size(); }
  std::size_t slot_count() const { return slots_.size(); }

 private:
  std::uint16_t depth_;
  std::vector<LaneRegisters> lanes_;
  std::vector<ChannelRegisters> channels_;
  std::vector<RouterFlit> slots_;
  RouterSteps steps_;
};

}  // namespace weft::logic
