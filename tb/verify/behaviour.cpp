#include "weft/tb/verify/behaviour.h"

#include "weft/tb/verify/prober.h"

namespace weft {
namespace {

/// AXI4-Stream lets packets interleave if their ids differ, and otherwise they cannot be parted.
bool can_tell_streams_apart(const Behaviour& behaviour, const PortMap& ports) {
  const auto tells = [&](Role field) {
    const auto rule = behaviour.rewrites.find(field);
    return rule != behaviour.rewrites.end() &&
           ports.outputs.bits[field] >= bit_width(ports.inputs.size() - 1) &&
           (behaviour.carries(field) || contains(rule->second.text(), "in"));
  };
  return tells(Role::Id) || tells(Role::Source);
}

}  // namespace

void Behaviour::rewrite(Flit& flit, const PortMap& ports, unsigned input, unsigned output,
                        unsigned vc) const {
  const auto values = rewrite_values(flit, input, output, vc);
  for (const auto& [field, rule] : rewrites) {
    flit[field] = rule(values.data()) & low_bits(ports.outputs.bits[field]);
  }
  // A rule sees only the low word, so the high one is checked only if it is carried.
  if (const unsigned bits = ports.outputs.bits[Role::User]; bits > 64) {
    (&flit[Role::User])[1] &= carries(Role::User) ? low_bits(bits - 64) : 0;
  }
}

void Behaviour::require_length(unsigned beats) const {
  if (!is_length_limited || beats <= max_beats) return;
  throw InputError("the design takes packets of up to " + counted(max_beats, "beat") +
                   "; use a smaller --packet-flits");
}

Behaviour probe_behaviour(const Design& design) {
  const DesignSpec& spec = design.spec();
  design.log().start_part("probing");
  Behaviour behaviour{design.ports()};
  Prober prober{design, design.ports(), spec.position};
  probe_routes(design, prober, behaviour);
  probe_timing(design, prober, behaviour);
  probe_sidebands(design, prober, behaviour);
  behaviour.may_interleave = spec.allows(Check::Interleaving) ||
                             (behaviour.interleaves && !spec.demands(Check::Interleaving) &&
                              can_tell_streams_apart(behaviour, design.ports()));
  behaviour.reads_first_dest_only = spec.reads_first_dest_only;
  behaviour.may_reorder = spec.allows(Check::Reordering);
  behaviour.may_starve = !spec.demands(Check::Starvation);
  return behaviour;
}

}  // namespace weft
