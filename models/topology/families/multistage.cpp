#include "weft/topology/families/multistage.h"

#include "weft/base/bits.h"

namespace weft::family {

Network build_multistage(const FabricSpec& spec, const Multistage& wiring) {
  const unsigned radix = spec.radix.value_or(2);
  const unsigned stages = wiring.stages;
  const std::uint32_t width = wiring.switches_per_stage;
  const auto at = [&](unsigned stage, Line line) {
    return SwitchPort{stage * width + line / radix, line % radix};
  };
  Network network{stages * width, radix == 2 ? SwitchKind::Switch2x2 : SwitchKind::Router};
  arrange_in_stages(network, std::vector<SwitchId>(stages, width));
  for (Endpoint endpoint = 0; endpoint < spec.endpoints; ++endpoint) {
    network.entries.push_back(at(0, wiring.entry(endpoint)));
    network.exits.push_back(at(stages - 1, wiring.exit(endpoint)));
  }
  network.arcs.reserve(std::size_t{stages - 1} * radix * width);
  for (unsigned stage = 0; stage + 1 < stages; ++stage) {
    for (Line line = 0; line < radix * width; ++line) {
      network.arcs.push_back({at(stage, line), at(stage + 1, wiring.next(stage, line))});
    }
  }

  network.route = [=, digits = digit_count(spec)](const Network& built, const Permutation&) {
    Routing routing = address_by_digits(std::vector(digits, radix), "destination tags");
    set_fixed_hops(routing, stages);
    if (built.kind != SwitchKind::Router) return routing;
    routing.program_routers(built.switches, [&](SwitchId router, RouterProgram& program) {
      const unsigned digit = stages - 1 - router / width;
      program.send_by_digit({}, digit * bit_width(radix - 1), radix, [&](unsigned port) {
        return to_port(port, digit == 0 ? VcChoice::Eject : VcChoice::Any);
      });
    });
    return routing;
  };
  return network;
}

}  // namespace weft::family
