#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "weft/engine/packet_table.h"

namespace weft {

/// The order in which the packets in flight were sent, within each flow. A table of all flows would
/// grow with the square of the endpoints, so flows are hashed into buckets. A bucket is a ring of
/// packets from the oldest to the newest, and points to the newest.
class FlowOrder {
 public:
  explicit FlowOrder(const PacketTable& packets) : packets_(packets) { resize(); }

  /// Call as each packet is added to the table.
  void push(const Packet& packet) {
    if (next_.size() != packets_.slot_count()) resize();
    append(packet);
  }

  /// Call before a packet is removed from the table. Calls `overtakes(id)` for each earlier packet
  /// of its flow that is still in flight.
  template <class Overtakes>
  void pop(const Packet& packet, Overtakes&& overtakes) {
    Link& newest = newest_[bucket_of(packet)];
    const Link link = link_to(packet);
    Link before = newest;
    for (; next(before) != link; before = next(before)) {
      const Packet earlier = packets_.at(tag_in(next(before)));
      if (flow_of(earlier) == flow_of(packet)) overtakes(earlier.id);
    }
    next(before) = next(link);
    if (newest == link) newest = before == link ? none : before;
  }

 private:
  /// The low 31 bits of a packet's id, which tell it from all others in flight, and a 1 below them.
  using Link = std::uint32_t;
  static constexpr Link none = 0;

  static Link link_to(const Packet& packet) { return static_cast<Link>(packet.id) << 1 | 1; }
  static PacketTag tag_in(Link link) { return link >> 1; }
  static std::uint64_t flow_of(const Packet& packet) {
    return std::uint64_t{packet.source} * max_endpoints + packet.destination;
  }

  std::size_t bucket_of(const Packet& packet) const {
    return flow_of(packet) * 0x9e3779b97f4a7c15 >> bucket_shift_;
  }
  Link& next(Link link) { return next_[tag_in(link) & (next_.size() - 1)]; }

  void append(const Packet& packet) {
    Link& newest = newest_[bucket_of(packet)];
    const Link link = link_to(packet);
    next(link) = newest == none ? link : std::exchange(next(newest), link);
    newest = link;
  }

  void resize();

  const PacketTable& packets_;
  std::vector<Link> next_;    // by the packet's slot in the table
  std::vector<Link> newest_;  // by bucket
  unsigned bucket_shift_ = 0;
};

}  // namespace weft
