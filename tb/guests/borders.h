#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "weft/tb/design/port_map.h"
#include "weft/tb/guests/wire.h"

// Where a guest meets one of the fabric's own streams. Neither adds a cycle. A cycle is read(), the
// guests' settling, write(), any of those again, and then clock().
namespace weft {

/// From a guest's output to a stream.
///
/// A stream has no VCs and keeps to AXI4-Stream, so for any other kind of output there is a queue
/// for each VC. A flit falls through an empty one, and whole packets take turns.
class Outlet {
 public:
  Outlet(ChannelId channel, Wire& wire, const PortMap& ports, unsigned output, CargoHold& hold);

  /// Gives a lane to flits that go from an endpoint to itself, past the guest.
  void add_bypass(Wire& bypass);

  void read(const StreamPins& channels);
  void write(StreamPins& channels);
  void clock();

 private:
  struct Lane {
    Wire* wire;
    unsigned vc;
    bool has_credits;
    std::deque<Parcel> queue{};
    bool owes_credit = false;
  };

  static std::optional<Parcel> arriving(const Lane& lane);

  ChannelId channel_;
  Wire& wire_;
  CargoHold& hold_;
  std::vector<Lane> lanes_;  // none if the output is a stream itself
  std::size_t offering_ = 0;
  std::size_t latest_ = 0;  // to have had the stream at a clock edge
  bool is_locked_ = false;
  bool is_ready_ = false;
  std::optional<Parcel> offered_;
};

/// From a stream to a guest's input. Each flow keeps to one VC, and so stays in order.
class Inlet {
 public:
  Inlet(ChannelId channel, Wire& wire, const PortMap& ports, CargoHold& hold)
      : channel_(channel),
        wire_(wire),
        hold_(hold),
        vcs_(ports.vcs),
        credits_(ports.inputs.has_credits() ? ports.vcs : 0, ports.inputs.credits) {}

  /// Flits with this route take `bypass` instead.
  void bypass_for(Route route, Wire& bypass) {
    bypassed_route_ = route;
    bypass_ = &bypass;
  }

  void read(const StreamPins& channels);
  void write(StreamPins& channels);
  void clock();

 private:
  ChannelId channel_;
  Wire& wire_;
  CargoHold& hold_;
  unsigned vcs_;
  std::vector<unsigned> credits_;  // by VC; empty with ready
  Wire* bypass_ = nullptr;
  Route bypassed_route_ = 0;
  std::optional<CargoHold::Number> offered_;
  bool is_taken_ = false;
};

}  // namespace weft
