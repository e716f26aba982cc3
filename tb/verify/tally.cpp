#include "weft/tb/verify/tally.h"

#include <fmt/format.h>

namespace weft {

Coverage functional_coverage(const Tally& tally, const PortMap& ports, const Behaviour& behaviour) {
  Coverage coverage;
  const auto add_port = [&](std::uint64_t set, unsigned port, const char* name) {
    coverage.add((set >> port & 1) != 0, fmt::format(fmt::runtime(name), port));
  };
  const bool has_packets = behaviour.max_beats > 1;
  std::vector<unsigned> feeders(ports.outputs.size());
  for (const auto& [input, output] : behaviour.routes.pairs()) {
    ++feeders[output];
    add_port(tally.outputs_reached[input], output,
             fmt::format("input {} to output {{}}", input).c_str());
  }
  bool may_drop = false;
  for (unsigned input = 0; input < ports.inputs.size(); ++input) {
    if (behaviour.routes.of_input(input).empty()) continue;
    may_drop |= behaviour.routes.joins(input, behaviour.routes.dropped());
    add_port(tally.refusing_inputs, input, "back-pressure on input {}");
    add_port(tally.back_to_back_inputs, input, "packets back to back on input {}");
    if (has_packets) add_port(tally.pausing_inputs, input, "a gap within a packet on input {}");
  }
  for (unsigned output = 0; output < ports.outputs.size(); ++output) {
    if (feeders[output] > 1) add_port(tally.contended_outputs, output, "contention for output {}");
    const bool can_wait = feeders[output] > 0 && !ports.outputs.has_credits() &&
                          ports.outputs.ports[output].handshake == Handshake::Axi;
    if (can_wait) add_port(tally.stalled_outputs, output, "a stall on output {}");
    if (can_wait && has_packets) {
      add_port(tally.outputs_stalled_at_end, output, "a stall at a packet's end on output {}");
    }
  }
  for (unsigned vc = 0; ports.vcs > 1 && vc < ports.vcs; ++vc)
    add_port(tally.vcs_used, vc, "VC {}");

  const auto add_if = [&](bool applies, bool is_reached, const char* name) {
    if (applies) coverage.add(is_reached, name);
  };
  add_if(ports.inputs.size() > 1, tally.had_all_inputs_at_once, "every input valid at once");
  add_if(has_packets, tally.had_one_beat, "a packet of one beat");
  add_if(has_packets && !behaviour.stores_and_forwards, tally.had_packet_past_capacity,
         "a packet longer than the buffers");
  add_if(behaviour.carries(Role::Keep) && ports.inputs.bits[Role::Keep] > 1, tally.had_partial_beat,
         "a beat with null bytes");
  add_if(may_drop, tally.had_drop, "a packet with no output");
  add_if(!ports.reset.empty(), tally.resets_in_traffic > 0, "a reset in the middle of traffic");
  add_if(!ports.reset.empty() && has_packets, tally.had_reset_within_packet,
         "a reset within a packet");
  return coverage;
}

}  // namespace weft
