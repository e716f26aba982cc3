#include "weft/tb/guests/adapter.h"

#include <fmt/format.h>

namespace weft {
namespace {

constexpr unsigned most_ticket_bits = 16;

}  // namespace

Adapter::Adapter(const Design& design, const Placement& placement, const Seat& seat,
                 const std::string& name, const CargoHold& hold)
    : design_(design),
      ports_(design.ports()),
      placement_(placement),
      seat_(seat),
      hold_(hold),
      rtl_(design.instantiate(name, {bridge::Fill::Random, seat.block})),
      entering_(ports_.whole_beat()),
      ticket_mask_(low_bits(std::min(ports_.data_bits(), most_ticket_bits))),
      data_words_(static_cast<unsigned>(divide_up(ports_.data_bits(), 64))) {
  ports_.prepare(rtl_.words(), seat.position);
  for (unsigned number = 0; number < ports_.inputs.size(); ++number) {
    if (seat.inputs[number] == no_channel) continue;
    inputs_.push_back({{number, &ports_.inputs.ports[number]}});
    inputs_.back().ticket = issue_ticket();
  }
  for (unsigned number = 0; number < ports_.outputs.size(); ++number) {
    outputs_.push_back({{number, &ports_.outputs.ports[number]}});
  }
}

inline bool Adapter::eval(bool is_in_reset) {
  const bridge::Evaluation result = rtl_.eval();
  if (result.stop != nullptr) design_.judge(*result.stop, rtl_, is_in_reset);
  return result.outputs_changed;
}

void Adapter::reset(Cycle idle_cycles) {
  const unsigned reset_cycles = design_.spec().reset_cycles;
  eval(/*is_in_reset=*/true);
  for (Cycle cycle = 0; cycle < reset_cycles + idle_cycles; ++cycle) {
    ports_.drive_reset(rtl_.words(), cycle < reset_cycles);
    for (const bool level : {false, true}) {
      ports_.drive_clock(rtl_.words(), level);
      eval(cycle < reset_cycles);
    }
  }
  sample();
}

void Adapter::evaluate() {
  std::uint64_t* const pins = rtl_.words();
  is_stale = false;
  ports_.drive_clock(pins, false);
  for (Input& input : inputs_) {
    const bool waits_for_ready = input.pins->handshake == Handshake::ReadyFirst;
    const std::uint32_t valid = input.wire->valid & (waits_for_ready ? input.flow : ~0U);
    input.pins->valid.drive(pins, input.valid = valid);
    if (input.wire->parcel != input.parcel) drive_flit(input);
  }
  for (Output& output : outputs_) {
    // An unused output is ready, so that a flit that strays there shows.
    const std::uint32_t unused = ports_.outputs.has_credits() ? 0 : ~0U;
    output.flow = output.wire != nullptr ? output.wire->flow : unused;
    output.pins->flow.drive(pins, output.flow);
  }
  if (eval() || must_sample_) sample();
}

void Adapter::drive_flit(Input& input) {
  const Parcel parcel = tickets_[input.ticket].parcel = input.parcel = input.wire->parcel;
  if (parcel.is_none()) return;
  const Cargo& cargo = hold_[parcel.cargo];
  Flit& flit = entering_;
  std::copy(cargo.data.begin(), cargo.data.end(), flit.words.begin());
  flit[Role::Data] = (cargo.data[0] & ~ticket_mask_) | input.ticket;
  flit[Role::Last] = cargo.is_last ? 1 : 0;
  flit[Role::Dest] = placement_.dest_for(seat_, input.number, parcel.route);
  input.pins->payload.drive(rtl_.words(), flit.words.data());
}

void Adapter::sample() {
  const std::uint64_t* const pins = rtl_.words();
  must_sample_ = false;
  for (Input& input : inputs_) {
    const auto flow = static_cast<std::uint32_t>(input.pins->flow.sample(pins));
    is_stale |=
        std::exchange(input.flow, flow) != flow && input.pins->handshake == Handshake::ReadyFirst;
    input.wire->set_flow(flow);
  }
  for (Output& output : outputs_) {
    output.valid = static_cast<std::uint32_t>(output.pins->valid.sample(pins));
    Parcel parcel;
    if (output.valid != 0) {
      output.pins->payload.sample(pins, output.flit.words.data());
      output.ticket = static_cast<Tickets::Number>(output.flit[Role::Data] & ticket_mask_);
      const Ticket ticket = output.ticket < tickets_.size() ? tickets_[output.ticket] : Ticket{};
      // Until its flit is taken, a ticket may come to stand for another.
      must_sample_ |= !ticket.is_taken;
      if (ticket.is_issued && !ticket.is_delivered) parcel = ticket.parcel;
    }
    if (output.wire == nullptr) continue;
    // A flit with no ticket may be only a glitch. If not, the clock edge finds it.
    output.wire->set_flit(parcel.is_none() ? 0 : output.valid,
                          {parcel.cargo, placement_.route_after(parcel.route)});
  }
}

void Adapter::clock(bool passes_outputs_on) {
  for (Output& output : outputs_) {
    if (output.valid == 0) continue;
    check_delivery(output);
    if (!ports_.outputs.has_credits() && (output.valid & output.flow) == 0) continue;
    tickets_[output.ticket].is_delivered = true;
    retire_if_done(output.ticket);
  }
  for (Input& input : inputs_) {
    if ((ports_.inputs.has_credits() ? input.valid : input.valid & input.flow) == 0) continue;
    tickets_[input.ticket].is_taken = true;
    retire_if_done(input.ticket);
    input.ticket = issue_ticket();
    input.parcel = {};
  }
  ports_.drive_clock(rtl_.words(), true);
  eval();
  must_sample_ = is_stale = true;
  if (passes_outputs_on) sample();
}

Adapter::Tickets::Number Adapter::issue_ticket() {
  const Tickets::Number number = tickets_.take();
  if (number > ticket_mask_) report_full();
  tickets_[number] = {{}, true, false, false};
  return number;
}

void Adapter::report_full() const {
  const std::size_t most_held =
      std::size_t{placement_.capacity_flits() + 2} * ports_.lanes() * ports_.outputs.size();
  if (most_held < ticket_mask_ / 2) {
    throw DesignFault(
        Check::Loss,
        fmt::format("{} has taken far more flits than it has given back or can hold", name()));
  }
  throw InputError(
      fmt::format("{} holds more flits than its {} bits of data can tell apart; widen it", name(),
                  ports_.data_bits()));
}

void Adapter::retire_if_done(Tickets::Number number) {
  Ticket& ticket = tickets_[number];
  if (!ticket.is_taken || !ticket.is_delivered) return;
  ticket.is_issued = false;
  tickets_.give_back(number);
}

void Adapter::check_delivery(const Output& output) const {
  const Ticket ticket = output.ticket < tickets_.size() ? tickets_[output.ticket] : Ticket{};
  if (ticket.is_delivered) report(Check::Duplication, output, "a flit that has already left");
  if (!ticket.is_issued || ticket.parcel.is_none()) {
    report(Check::Corruption, output, "a flit that it was never given");
  }
  const Cargo& cargo = hold_[ticket.parcel.cargo];
  std::uint64_t changed = (cargo.data[0] ^ output.flit.words[0]) & ~ticket_mask_;
  for (unsigned word = 1; word < data_words_; ++word)
    changed |= cargo.data[word] ^ output.flit.words[word];
  if (changed != 0) report(Check::Corruption, output, "a flit whose data has changed");
  if (ports_.has_packets() && output.flit.is_last() != cargo.is_last) {
    report(Check::Corruption, output, "a flit whose last has changed");
  }
  if (output.wire == nullptr)
    report(Check::Misrouting, output, "a flit, and nothing is joined to it");
}

void Adapter::report(Check check, const Output& output, const std::string& what) const {
  throw DesignFault(check, fmt::format("output {} of {} gives {}", output.number, name(), what));
}

}  // namespace weft
