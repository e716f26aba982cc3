#include "weft/engine/packet_table.h"

#include <algorithm>
#include <limits>
#include <utility>

namespace weft {
namespace {

// Room enough that a small fabric's ids have no gaps.
constexpr unsigned min_slot_bits = 10;

}  // namespace

unsigned tag_bits_needed(const Netlist& netlist) {
  return std::max(min_slot_bits, bit_width(max_packets_in_flight(netlist)));
}

PacketTable::PacketTable(const Netlist& netlist, unsigned tag_bits)
    : max_slots_(std::uint64_t{1} << tag_bits_needed(netlist)),
      tag_mask_(static_cast<PacketTag>(low_bits(tag_bits))) {
  resize(std::uint64_t{1} << min_slot_bits);
}

const Packet& PacketTable::oldest() const {
  return *std::min_element(slots_.begin(), slots_.end(), [](const Packet& a, const Packet& b) {
    return std::pair(a.flits == 0, a.id) < std::pair(b.flits == 0, b.id);
  });
}

void PacketTable::grow() { resize(2 * slots_.size()); }

void PacketTable::resize(std::uint64_t slot_count) {
  const std::vector<Packet> old = std::exchange(slots_, std::vector<Packet>(slot_count));
  slot_mask_ = slot_count - 1;
  grow_above_ = slot_count < max_slots_ ? slot_count / 2 : std::numeric_limits<uint64_t>::max();
  for (const Packet& packet : old) {
    if (packet.flits != 0) slots_[packet.id & slot_mask_] = packet;
  }
}

}  // namespace weft
