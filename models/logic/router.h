#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "weft/logic/flat_memory.h"
#include "weft/logic/route_unit.h"

// The behaviour of rtl/vc_crossbar.sv and of a router's two adapters, where the contracts stand.
//
// The registers are laid out by channel: each channel has those of the output that drives it, and
// those of the input that it feeds. A lane is one VC of a channel. So the same steps serve one
// router in a SystemC module, and every router of a fabric in the fast engine, where a flit's
// output lane is the very lane that it arrives in.
namespace weft::logic {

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

/// Each requester ranks itself by its distance from the one with priority, and the least rank wins.
struct RoundRobin {
  static constexpr std::uint16_t nobody = 0xffff;

  std::uint16_t rank_of(unsigned requester) const {
    return static_cast<std::uint16_t>((requester - priority) % max_ports);
  }
  void enter(std::uint16_t rank) { best = std::min(best, rank); }
  /// The winner clears the contest, which the losers still lose.
  bool is_won_by(std::uint16_t rank) {
    const bool wins = rank == best;
    best |= static_cast<std::uint16_t>(-int{wins});
    return wins;
  }
  void pass_priority_from(unsigned winner) { priority = static_cast<std::uint16_t>(winner + 1); }

  std::uint16_t priority = 0;
  std::uint16_t best = nobody;
};

struct Lane;

// Fields are 16 bits wide because a store to a byte may alias anything, and so costs reloads.
struct alignas(32) Channel {
  std::uint32_t id;
  // Of the input
  std::uint32_t receiver;  ///< the caller's number for the router that it feeds
  std::uint16_t input_port;
  std::uint16_t routed_vcs;  ///< that have a target
  RoundRobin among_vcs;
  // Of the output
  RoundRobin among_inputs;
  std::uint16_t suitors;  ///< lanes whose target is here
  std::uint16_t has_vcs;  ///< 0 or 1. With one VC, the priority alone gives every input its turn
};

/// An output, with its lanes at hand so that routing does not wait for one load to make the next.
struct Output {
  Channel* channel;
  Lane* lanes;  ///< by VC
};

/// The steps of a cycle are members of this. Each is taken for all lanes concerned before the next:
///
///   unless is_clear: could_send, request, bid, grant;  send;  finish_packet after a last flit;
///   push, and a credit more, for what arrives;  route for a front flit that has no target.
struct alignas(64) Lane {
  bool is_empty() const { return read == written; }
  RouterFlit front() const { return slots[read & slot_mask]; }

  /// Returns whether the flit is now the front one.
  bool push(RouterFlit flit) {
    const bool was_empty = is_empty();
    slots[written++ & slot_mask] = flit;
    return was_empty;
  }
  RouterFlit pop() { return slots[read++ & slot_mask]; }

  /// Finds the front flit's target. `outputs` has the router's, by port.
  void route(const RouteTable& table, const VcPlan& plan, const Output* outputs) {
    const std::uint32_t header = front().route();
    const RouteEntry entry = table.look_up(header, channel->input_port);
    output = outputs[entry.port].channel;
    target = outputs[entry.port].lanes +
             plan.next_vc(entry.vc, header, vc, table.descends(channel->input_port));
    ++channel->routed_vcs;
    ++output->suitors;
    target->queued += output->has_vcs;
    joined_in = target->round;
  }

  /// For a lane that has a flit and a target.
  bool could_send() const {
    const bool has_turn = (target->owed == 0) | (joined_in != target->round);
    return (target->credits != 0) & (target->locked == holding) & has_turn;
  }

  /// It could send, and has no rival for its input or its output, so it would win both unopposed.
  bool is_clear() const {
    return (target->credits != 0) & (channel->routed_vcs + output->suitors == 2);
  }

  /// Enters it against its input's other VCs.
  void request() const { channel->among_vcs.enter(channel->among_vcs.rank_of(vc)); }

  /// Returns whether it won its input, and if so enters that against the output's other suitors.
  bool bid() const {
    const bool wins = channel->among_vcs.is_won_by(channel->among_vcs.rank_of(vc));
    RoundRobin& contest = output->among_inputs;
    contest.enter(static_cast<std::uint16_t>(contest.rank_of(channel->input_port) | (wins - 1)));
    return wins;
  }

  /// Returns whether it won the output too.
  bool grant() const {
    RoundRobin& contest = output->among_inputs;
    return contest.is_won_by(contest.rank_of(channel->input_port));
  }

  /// Returns the flit, which is for the target.
  RouterFlit send() {
    --target->credits;
    target->locked = holding = 1;
    return pop();
  }

  void finish_packet() {
    target->locked = holding = 0;
    channel->among_vcs.pass_priority_from(vc);
    output->among_inputs.pass_priority_from(channel->input_port);
    --channel->routed_vcs;
    --output->suitors;
    target->queued -= output->has_vcs;
    target->pass_turn();
    target = nullptr;
  }

  /// For an output lane that is freed. If no turn was owed, one now is to each lane that waits.
  void pass_turn() {
    const bool starts_round = owed == 0;
    round += std::uint16_t{starts_round};
    owed = starts_round ? queued : static_cast<std::uint16_t>(owed - 1);
  }

  Channel* channel;
  RouterFlit* slots;
  // Of the input
  Lane* target;     ///< the output lane of the packet at the front, once it is routed
  Channel* output;  ///< the target's channel
  std::uint16_t read;
  std::uint16_t written;
  std::uint16_t holding;    ///< it has the target's lock
  std::uint16_t joined_in;  ///< the target's round as it was routed. In the next it is owed a turn
  // Of the output
  std::uint16_t locked;
  std::uint16_t credits;
  std::uint16_t queued;  ///< lanes whose target is this, if there are several VCs
  std::uint16_t owed;    ///< those of them that are owed a turn
  std::uint16_t round;
  // Constants
  std::uint16_t slot_mask;
  std::uint16_t vc;
};

/// The registers and buffers of some channels.
class RouterRegisters {
 public:
  RouterRegisters(std::size_t channels, unsigned vcs, unsigned depth)
      : vcs_(static_cast<std::uint16_t>(vcs)),
        depth_(static_cast<std::uint16_t>(depth)),
        channels_(channels),
        lanes_(channels * vcs) {
    while (ring_slots_ < depth) ring_slots_ *= 2;
    slots_.resize(lanes_.size() * ring_slots_);
    reset();
  }
  RouterRegisters(const RouterRegisters&) = delete;
  RouterRegisters& operator=(const RouterRegisters&) = delete;

  /// Keeps each channel's receiver and input_port, which are configuration.
  void reset() {
    const auto slot_mask = static_cast<std::uint16_t>(ring_slots_ - 1);
    for (std::uint32_t id = 0; id < channels_.size(); ++id) {
      Channel& channel = channels_[id];
      channel = {id, channel.receiver, channel.input_port, 0, {}, {}, 0, vcs_ > 1};
      for (std::uint16_t vc = 0; vc < vcs_; ++vc) {
        Lane& lane = lanes_of(id)[vc] = {};
        lane.channel = &channel;
        lane.slots = &slots_[(std::size_t{id} * vcs_ + vc) * ring_slots_];
        lane.credits = depth_;
        lane.slot_mask = slot_mask;
        lane.vc = vc;
      }
    }
  }

  Channel& channel(std::size_t id) { return channels_[id]; }

  Output output(std::size_t id) { return {&channel(id), lanes_of(id)}; }

  /// A channel's lanes, by VC.
  Lane* lanes_of(std::size_t channel) { return &lanes_[channel * vcs_]; }

  std::size_t lane_count() const { return lanes_.size(); }
  std::size_t slot_count() const { return slots_.size(); }

  /// Where among all slots the next flit pushed on a lane will lie.
  std::uint32_t next_slot(const Lane& lane) const {
    return static_cast<std::uint32_t>(lane.slots - slots_.data()) + (lane.written & lane.slot_mask);
  }

 private:
  std::uint16_t vcs_;
  std::uint16_t depth_;
  std::size_t ring_slots_ = 1;
  std::vector<Channel, FlatMemory<Channel>> channels_;
  std::vector<Lane, FlatMemory<Lane>> lanes_;
  std::vector<RouterFlit, FlatMemory<RouterFlit>> slots_;
};

}  // namespace weft::logic
