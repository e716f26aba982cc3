#pragma once

#include <tsl/robin_map.h>

#include <cstdint>
#include <optional>

#include "weft/base/random.h"
#include "weft/engine/packet_table.h"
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

  /// The reference lasts until the next call.
  const Packet& expect(Cycle created, Endpoint source, Endpoint destination, std::uint32_t flits) {
    if (packets_.size() == max_in_flight_) report_loss("more were sent than the fabric can hold");
    const Packet& packet = packets_.add(created, source, destination, flits);
    ++flows_[flow_of(packet)].in_flight;
    return packet;
  }

  /// Returns the packet that was sent.
  Packet receive(const Arrival& arrival) {
    const Packet* const found = packets_.find(arrival.tag);
    if (found == nullptr) report_stranger(arrival);
    const Packet packet = *found;
    if (packet.destination != arrival.sink) report_misdelivery(packet, arrival);
    if (packet.flits != arrival.flits) report_length(packet, arrival);
    if (arrival.trailer &&
        Payload::checksum(arrival.trailer->sum, packet.id) != arrival.trailer->checksum) {
      report_corruption(packet, arrival);
    }
    leave_flow(packet);
    packets_.remove(packet.id);
    return packet;
  }

  /// Names the oldest packet in flight as lost.
  [[noreturn]] void report_loss(std::string_view evidence) const;

  const PacketTable& packets() const { return packets_; }

 private:
  struct Flow {
    PacketId newest_arrival = 0;
    std::uint64_t in_flight = 0;
  };

  struct FlowHash {
    std::size_t operator()(std::uint64_t flow) const { return flow * 0x9e3779b97f4a7c15 >> 32; }
  };

  static std::uint64_t flow_of(const Packet& packet) {
    return std::uint64_t{packet.source} * max_endpoints + packet.destination;
  }

  // The late packet is the one reported: until it comes, it might as well be lost.
  void leave_flow(const Packet& packet) {
    const auto entry = flows_.find(flow_of(packet));
    Flow& flow = entry.value();
    if (packet.id < flow.newest_arrival) report_reordering(packet, flow.newest_arrival);
    flow.newest_arrival = packet.id;
    if (--flow.in_flight == 0) flows_.erase(entry->first);
  }

  [[noreturn]] void report_stranger(const Arrival& arrival) const;
  [[noreturn]] static void report_misdelivery(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_length(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_corruption(const Packet& packet, const Arrival& arrival);
  [[noreturn]] static void report_reordering(const Packet& packet, PacketId overtaker);

  PacketTable packets_;
  std::uint64_t max_in_flight_;
  tsl::robin_map<std::uint64_t, Flow, FlowHash> flows_;  // only those with a packet in flight
};

}  // namespace weft
