#pragma once

#include <cstdint>
#include <vector>

#include "weft/engine/stream_pins.h"
#include "weft/topology/netlist.h"

namespace weft {

/// Rises in the order in which packets are first offered, with gaps.
using PacketId = std::uint64_t;

struct Packet {
  PacketId id = 0;
  Cycle created = 0;
  Endpoint source = 0;
  Endpoint destination = 0;
  std::uint32_t flits = 0;  ///< 0 marks a free slot of the table
};

/// The most packets that a fabric and its sources can hold at once.
inline std::uint64_t max_packets_in_flight(const Netlist& netlist) {
  return netlist.capacity_flits + netlist.endpoints();
}

/// The fewest bits of a tag that tell those packets apart.
unsigned tag_bits_needed(const Netlist& netlist);

/// The packets in flight, found by their tags. A packet's slot is the low bits of its id, and ids
/// whose slots are taken are skipped, so a lookup is one load. It grows with the packets in it.
class PacketTable {
 public:
  /// `tag_bits` is what the engine carries, from tag_bits_needed() up to 32.
  PacketTable(const Netlist& netlist, unsigned tag_bits);

  /// Gives the packet its id. At most max_packets_in_flight() may be in the table.
  const Packet& add(Cycle created, Endpoint source, Endpoint destination, std::uint32_t flits) {
    if (++size_ > grow_above_) grow();
    while (slots_[next_id_ & slot_mask_].flits != 0) ++next_id_;
    Packet& packet = slots_[next_id_ & slot_mask_];
    packet = {next_id_++, created, source, destination, flits};
    return packet;
  }

  /// Null if no packet in flight has this tag. Any more bits of the id are ignored.
  const Packet* find(PacketTag tag) const {
    const Packet& packet = slots_[tag & slot_mask_];
    return packet.flits != 0 && tag_of(packet.id ^ tag) == 0 ? &packet : nullptr;
  }

  void remove(PacketId id) {
    slots_[id & slot_mask_].flits = 0;
    --size_;
  }

  PacketTag tag_of(PacketId id) const { return static_cast<PacketTag>(id) & tag_mask_; }

  /// False if no packet can ever have had this tag.
  bool was_issued(PacketTag tag) const { return tag < next_id_; }

  std::uint64_t size() const { return size_; }

  /// The packet with the lowest id. The table must not be empty.
  const Packet& oldest() const;

 private:
  void grow();
  void resize(std::uint64_t slot_count);

  std::vector<Packet> slots_;
  std::uint64_t max_slots_;
  std::uint64_t slot_mask_ = 0;
  std::uint64_t grow_above_ = 0;
  std::uint64_t size_ = 0;
  PacketId next_id_ = 0;
  PacketTag tag_mask_;
};

}  // namespace weft
