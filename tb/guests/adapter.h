#pragma once

#include <vector>

#include "weft/tb/guests/placement.h"
#include "weft/tb/guests/wire.h"

namespace weft {

/// One instance of a user's switch between the wires of a fabric. It adds no cycle.
///
/// The design may have no pin for a flit's route, id or checksum. So the adapter keeps those, and
/// puts a ticket for them in the low bits of the data, in place of the payload's own. A flit that
/// comes out with no valid ticket, or with other bits changed, throws DesignFault.
class Adapter {
 public:
  /// `wire_of` gives the wire for a channel.
  template <class WireOf>
  Adapter(const Design& design, const Placement& placement, const Seat& seat, std::string name,
          const CargoHold& hold, WireOf wire_of)
      : Adapter(design, placement, seat, name, hold) {
    for (Input& input : inputs_) input.wire = wire_of(seat.inputs[input.number]);
    for (Output& output : outputs_) output.wire = wire_of(seat.outputs[output.number]);
  }

  void reset(Cycle idle_cycles);

  /// With the clock low.
  void evaluate();

  /// The outputs just after the edge are worth passing on, unless inputs flow through to them.
  void clock(bool passes_outputs_on);

  const std::string& name() const { return rtl_.name(); }

  bool is_stale = true;  ///< an input has changed

 private:
  struct Ticket {
    Parcel parcel;
    bool is_issued;
    bool is_taken;
    bool is_delivered;
  };
  using Tickets = Slots<Ticket>;

  struct PortState {
    unsigned number;
    const PortWiring* pins;
    Wire* wire = nullptr;  // null if it is unused
    std::uint32_t valid = 0;
    std::uint32_t flow = 0;
    Tickets::Number ticket = 0;  // of the flit on offer, or for an input, of the next
  };
  struct Input : PortState {
    Parcel parcel{};  // on its pins
  };
  struct Output : PortState {
    Flit flit{};
  };

  Adapter(const Design& design, const Placement& placement, const Seat& seat,
          const std::string& name, const CargoHold& hold);

  bool eval(bool is_in_reset = false);
  void drive_flit(Input& input);
  void sample();
  Tickets::Number issue_ticket();
  [[noreturn]] void report_full() const;
  void retire_if_done(Tickets::Number number);
  void check_delivery(const Output& output) const;
  [[noreturn]] void report(Check check, const Output& output, const std::string& what) const;

  const Design& design_;
  const PortMap& ports_;
  const Placement& placement_;
  const Seat& seat_;
  const CargoHold& hold_;
  RtlBlock rtl_;
  std::vector<Input> inputs_;
  std::vector<Output> outputs_;
  Tickets tickets_;
  Flit entering_;
  std::uint64_t ticket_mask_;
  unsigned data_words_;
  bool must_sample_ = true;  // even if no output pin has changed
};

}  // namespace weft
