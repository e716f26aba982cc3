#include <fmt/format.h>

#include "weft/tb/guests/adapter.h"

namespace weft {

void Adapter::check_offer(Output& output) const {
  if (output.is_waiting && (output.valid == 0 || output.ticket != output.waiting_ticket)) {
    report(Check::Handshake, output, "withdraws or changes an offer before it is taken");
  }
  output.is_waiting = false;
  if (output.valid == 0) return;
  const Ticket& ticket = tickets_.find(output.ticket);
  if (ticket.is_delivered) report(Check::Duplication, output, "gives a flit that has already left");
  if (ticket.parcel.is_none()) report(Check::Corruption, output, "gives a flit that never went in");
  if (output.wire == nullptr)
    report(Check::Misrouting, output, "gives a flit, and is joined to nothing");
  if (ticket.output != output.number && ticket.output != Placement::any_output) {
    report(Check::Misrouting, output, fmt::format("gives a flit for output {}", ticket.output));
  }
  output.is_waiting = (output.valid & output.flow) == 0 && output.credits_owed.empty() &&
                      output.pins->handshake == Handshake::Axi;
  output.waiting_ticket = output.ticket;
}

void Adapter::check_transfer(Output& output, std::uint32_t vcs) const {
  const Ticket& ticket = tickets_.find(output.ticket);
  const Cargo& cargo = hold_[ticket.parcel.cargo];
  std::uint64_t changed = (cargo.data[0] ^ output.flit.words[0]) & ~tickets_.mask();
  for (unsigned word = 1; 64 * word < ports_.data_bits(); ++word)
    changed |= cargo.data[word] ^ output.flit.words[word];
  if (changed != 0) report(Check::Corruption, output, "gives a flit whose data has changed");
  if (must_keep_dest_ && output.flit[Role::Dest] != ticket.dest) {
    report(Check::Sideband, output, "gives a flit whose dest has changed");
  }
  const unsigned vc = floor_log2(vcs);
  if (!is_power_of_two(vcs) || vc >= ports_.vcs)
    report(Check::Handshake, output, "gives a flit on no single VC");
  if (!ports_.has_packets()) return;
  if (output.flit.is_last() != cargo.is_last)
    report(Check::Corruption, output, "gives a flit whose last has changed");
  if (output.open[vc].value_or(cargo.tag()) != cargo.tag()) {
    report(Check::Interleaving, output, "lets one packet break into another");
  }
  output.open[vc] = cargo.is_last ? std::nullopt : std::optional{cargo.tag()};
}

void Adapter::count_credits(Port& port, bool is_output) const {
  for (unsigned vc = 0; vc < ports_.vcs; ++vc) {
    const int owed = port.credits_owed[vc] +=
        static_cast<int>((port.valid >> vc & 1) - (port.flow >> vc & 1));
    if (is_output && owed > static_cast<int>(ports_.outputs.credits)) {
      report(Check::Handshake, port, fmt::format("sends a flit on VC {} with no credit", vc));
    }
    if (!is_output && owed < 0) {
      throw DesignFault(Check::Handshake,
                        fmt::format("input {} of {} returns a credit for VC {}, which is owed none",
                                    port.number, name(), vc));
    }
  }
}

void Adapter::report(Check check, const Port& output, const std::string& what) const {
  throw DesignFault(check, fmt::format("output {} of {} {}", output.number, name(), what));
}

void Adapter::report_full() const {
  // It may have a buffer for each pair of ports, where probing filled only one.
  if (std::size_t{behaviour_.capacity_flits + 2} * ports_.lanes() * ports_.outputs.size() <
      tickets_.most()) {
    throw DesignFault(
        Check::Loss,
        fmt::format("{} has taken far more flits than it has given back or can hold", name()));
  }
  throw InputError(
      fmt::format("{} holds more flits than its {} bits of data can tell apart; widen it", name(),
                  ports_.data_bits()));
}

}  // namespace weft
