#include "weft/tb/design/port_map.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/tb/design/pin_names.h"
#include "weft/tb/design/side_pins.h"

namespace weft {
namespace {

// Each lane needs its own values of one byte of data, so that a beat shows where it came from.
constexpr unsigned min_data_bits = 4;
constexpr unsigned max_lanes = 256;

class Mapper {
 public:
  Mapper(const DesignSpec& design, const RtlModule& module)
      : design_(design), module_(module), is_used_(std::size_t{64} * module.pin_words) {}

  PortMap map() {
    map_.vcs = design_.vcs;
    const SwitchBits bits = share_pins(design_, module_);
    map_.inputs = map_side(design_.inputs, bits.inputs);
    map_.outputs = map_side(design_.outputs, bits.outputs);
    require_switch();
    map_clock_and_reset();
    for (const ConstantSpec& constant : design_.constants) map_constant(constant);
    for (const RtlPin& pin : module_.inputs) tie_off(pin);
    for (const RtlPin& pin : module_.outputs) {
      if (unused_bits(pin).size() == bits_of(pin).size()) map_.ignored_outputs.push_back(pin.name);
    }
    return map_;
  }

 private:
  /// Bits past `most` are left to be tied off.
  BitPlaces use(BitPlaces bits, unsigned most = 64) {
    bits.resize(std::min<std::size_t>(bits.size(), most));
    for (const std::uint32_t bit : bits) is_used_[bit] = true;
    return bits;
  }

  /// Returns how many were wired.
  unsigned wire(Wiring& wiring, const BitPlaces& bits, unsigned first_bit = 0, unsigned most = 64) {
    const BitPlaces used = use(bits, most);
    wiring.add(used, first_bit);
    return static_cast<unsigned>(used.size());
  }

  SideMap map_side(const SideSpec& spec, const std::vector<PortBits>& ports) {
    if (spec.handshakes.size() > 1 && spec.handshakes.size() != ports.size()) {
      throw InputError(fmt::format("there are {} handshakes for {}", spec.handshakes.size(),
                                   counted(ports.size(), "port")));
    }
    require_range("the data's width", ports[0].at(Role::Data).size(), min_data_bits,
                  Flit::max_bits(Role::Data));
    SideMap side{{}, {}, spec.credits};
    for (PortBits bits : ports) {
      // VCs share a port's data, so an offer on one must be free to make way for another.
      const Handshake usual = design_.vcs > 1 ? Handshake::Loose : Handshake::Axi;
      PortWiring port{};
      port.handshake =
          spec.handshakes.empty() ? usual : spec.handshakes[side.size() % spec.handshakes.size()];
      port.valid = {use(bits[Role::Valid]), use(bits[Role::Vc])};
      port.flow = {use(bits[spec.has(Role::Credit) ? Role::Credit : Role::Ready]),
                   use(bits[Role::CreditVc])};
      for (const auto& [role, places] : bits) {
        if (!is_field(role)) continue;
        side.bits[role] =
            wire(port.payload, places, 64 * Flit::first_word(role), Flit::max_bits(role));
      }
      side.ports.push_back(port);
    }
    return side;
  }

  void require_switch() const {
    const auto refuse_if = [](bool is_wrong, const std::string& message) {
      if (is_wrong) throw InputError(message);
    };
    const unsigned bits = map_.data_bits();
    refuse_if(bits != map_.outputs.bits[Role::Data],
              fmt::format("an input has {} bits of data and an output {}", bits,
                          map_.outputs.bits[Role::Data]));
    refuse_if(map_.outputs.size() > 1 && !map_.inputs.has(Role::Dest),
              "the inputs have no dest to choose an output by");
    refuse_if(map_.outputs.has(Role::Last) && !map_.inputs.has(Role::Last),
              "the outputs have a last, and the inputs none");
    require_range("the number of inputs times VCs", map_.lanes(), 1,
                  bits < 8 ? 1U << bits : max_lanes);
    for (const auto& [input, output] : design_.forbidden) {
      require_range("a forbidden pair's input", input, 0, map_.inputs.size() - 1);
      require_range("a forbidden pair's output", output, 0, map_.outputs.size() - 1);
    }
    for (const auto& [low, high, output] : design_.routes) {
      require_range("a route's output", output, 0, map_.outputs.size() - 1);
      require_range("a route's destination", high, 0, low_bits(map_.inputs.bits[Role::Dest]));
    }
    for (const auto& [field, rewrite] : design_.rewrites) {
      refuse_if(!map_.outputs.has(field),
                fmt::format("{} is rewritten, and the outputs have none", name_of(field)));
    }
  }

  void map_clock_and_reset() {
    unsigned bit = 0;
    for (const PinTerm& clock : find_pins(design_.clock->terms, module_, /*are_inputs=*/true)) {
      bit += wire(map_.clock, clock.share(0, 1), bit, 64 - bit);
    }
    bit = 0;
    for (const PinTerm& reset : find_pins(design_.reset->terms, module_, /*are_inputs=*/true)) {
      const unsigned bits = wire(map_.reset, reset.share(0, 1), bit, 64 - bit);
      if (bits > 0 && !design_.is_reset_low.value_or(PinName{reset.pin->name}.is_active_low)) {
        map_.active_reset |= low_bits(bits) << bit;
      }
      bit += bits;
    }
  }

  void map_constant(const ConstantSpec& spec) {
    at_place(spec.place, [&] {
      for (const PinTerm& term : find_pins({spec.pin}, module_, /*are_inputs=*/true)) {
        wire(map_.constants.emplace_back(PortMap::Constant{{}, spec}).pins, term.share(0, 1));
      }
    });
  }

  BitPlaces unused_bits(const RtlPin& pin) const {
    BitPlaces bits = bits_of(pin);
    bits.erase(std::remove_if(bits.begin(), bits.end(), [&](auto bit) { return is_used_[bit]; }),
               bits.end());
    return bits;
  }

  void tie_off(const RtlPin& pin) {
    const BitPlaces bits = unused_bits(pin);
    if (bits.empty()) return;
    const bool is_whole = bits.size() == bits_of(pin).size();
    const PinName name{pin.name};
    const bool is_high = is_whole && bits.size() == 1 && name.is_enable != name.is_active_low;
    PortMap::TieOff tie{is_whole ? pin.name : "the rest of " + pin.name,
                        std::vector<std::uint64_t>(divide_up(bits.size(), 64), is_high),
                        {}};
    tie.pins.add(bits);
    map_.tie_offs.push_back(tie);
  }

  const DesignSpec& design_;
  const RtlModule& module_;
  std::vector<bool> is_used_;
  PortMap map_;
};

}  // namespace

void PortMap::prepare(std::uint64_t* pins, const Position& position) const {
  drive_reset(pins, false);  // so that an asynchronous one sees an edge
  for (const TieOff& tie : tie_offs) tie.pins.drive(pins, tie.value.data());
  for (const auto& [wiring, spec] : constants) {
    const std::uint64_t index = spec.values.size() == 1 ? 0 : position[0];
    if (index >= spec.values.size()) {
      throw InputError(fmt::format(
          "{}: the list has no value for switch {}; add more, or a formula", spec.place, index));
    }
    wiring.drive(pins, spec.values[index](position.data()));
  }
}

PortMap map_ports(const DesignSpec& design, const RtlModule& module) {
  return Mapper{design, module}.map();
}

}  // namespace weft
