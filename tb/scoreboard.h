#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "weft/engine/packet_table.h"
#include "weft/tb/flow_order.h"
#include "weft/tb/payload.h"

namespace weft {

/// A packet as a sink received it.
struct Arrival {
  struct Trailer {
    std::uint64_t sum;  ///< of the data that arrived, by Payload
    Checksum checksum;
  };

  Endpoint sink;
  PacketTag tag;
  std::uint32_t flits;
  std::optional<Trailer> trailer;  ///< from engines that carry a payload
};

/// Checks that each packet sent arrives once, whole, at its destination, and in its flow's order.
/// Whatever is wrong throws DesignFault. It remembers only the packets in flight.
class Scoreboard {
 public:
  Scoreboard(const Netlist& netlist, unsigned tag_bits);

  Packet expect(Cycle created, Endpoint source, Endpoint destination, std::uint32_t flits) {
    if (packets_.is_full()) report_loss("more were sent than the fabric can hold");
    const Packet packet = packets_.add(created, source, destination, flits);
    order_.push(packet);
    return packet;
  }

  /// Returns the packet that was sent.
  Packet receive(const Arrival& arrival) {
    if (!packets_.contains(arrival.tag)) report_stranger(arrival);
    const Packet packet = packets_.at(arrival.tag);
    if (packet.destination != arrival.sink) report_misdelivery(packet, arrival);
    if (packet.flits != arrival.flits) report_length(packet, arrival);
    if (arrival.trailer &&
        Payload::checksum(arrival.trailer->sum, packet.id) != arrival.trailer->checksum) {
      report_corruption(packet, arrival);
    }
    check_order(packet);
    packets_.remove(packet.id);
    return packet;
  }

  /// Names the oldest packet in flight as lost.
  [[noreturn]] void report_loss(std::string_view evidence) const;

  const PacketTable& packets() const { return packets_; }

 private:
  // The late packet is the one reported: until it comes, it might as well be lost.
  void check_order(const Packet& packet) {
    if (const auto late = overtakers_.find(packet.id); late != overtakers_.end()) {
      report_reordering(packet, late->second);
    }
    order_.pop(packet, [&](PacketId overtaken) { overtakers_.emplace(overtaken, packet.id); });
  }

  [[noreturn]] void report_stranger(const Arrival& arrival) const;
  [[noreturn]] static void report_misdelivery(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_length(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_corruption(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_reordering(const Packet& packet, PacketId overtaker);

  PacketTable packets_;
  FlowOrder order_{packets_};
  std::map<PacketId, PacketId> overtakers_;  // by the packet that was overtaken
};

}  // namespace weft
