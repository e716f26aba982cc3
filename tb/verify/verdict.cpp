#include "weft/tb/verify/verdict.h"

#include <fmt/format.h>

#include <algorithm>

namespace weft {
namespace {

CheckResult passed_if(Check check, bool was_exercised, std::string why_not,
                      std::string detail = "") {
  return {check, was_exercised ? Outcome::Passed : Outcome::NotExercised,
          std::move(was_exercised ? detail : why_not)};
}

CheckResult judge_reordering(const Tally& tally) {
  if (tally.packets_reordered > 0) {
    return {Check::Reordering, Outcome::Reported,
            counted(tally.packets_reordered, "packet") + " passed an earlier one of the same flow"};
  }
  return passed_if(Check::Reordering, tally.had_two_of_a_flow,
                   "no two packets of a flow were inside at once");
}

CheckResult judge_interleaving(const Tally& tally, const Behaviour& behaviour) {
  if (tally.packets_interleaved > 0) {
    return {Check::Interleaving, Outcome::Reported,
            "packets interleave at an output; --demand interleaving fails that"};
  }
  return passed_if(Check::Interleaving, tally.had_rival_within_packet,
                   behaviour.max_beats == 1 ? "every packet is one beat" : "no packets met");
}

CheckResult judge_sidebands(const Tally& tally, const Behaviour& behaviour, const Design& design) {
  std::vector<std::string_view> names;
  std::vector<std::string_view> constants;
  for (const auto& [field, rule] : behaviour.rewrites) {
    const bool is_lost = rule.is_constant() && design.ports().inputs.has(field) &&
                         design.spec().rewrites.count(field) == 0;
    (is_lost ? constants : names).push_back(name_of(field));
  }
  if (!constants.empty()) {
    return {
        Check::Sideband, Outcome::Reported,
        fmt::format("not carried: {}; --demand sideband fails that", fmt::join(constants, ", "))};
  }
  return passed_if(Check::Sideband, !names.empty() && tally.packets > 0, "none came out",
                   fmt::to_string(fmt::join(names, ", ")));
}

CheckResult judge_starvation(const Tally& tally, const Behaviour& behaviour, const PortMap& ports) {
  const auto [packets, input, output] = tally.worst_bypass;
  if (packets > behaviour.bypass_limit(ports)) {
    return {
        Check::Starvation, Outcome::Reported,
        fmt::format("input {} waited for {} packets at output {}, as fixed priority can make it; "
                    "--demand starvation fails that",
                    input, packets, output)};
  }
  return passed_if(Check::Starvation,
                   tally.contended_outputs != 0 && tally.packets > behaviour.bypass_limit(ports),
                   "too few packets met",
                   "no packet waited for more than " + counted(packets, "other"));
}

}  // namespace

std::vector<CheckResult> judge_checks(const Verdict& verdict, const Design& design,
                                      const Exercised& exercised) {
  const PortMap& ports = design.ports();
  const Tally& tally = verdict.tally;
  const Behaviour& behaviour = verdict.behaviour;
  const auto if_delivered = [&](Check check) {
    return passed_if(check, tally.packets > 0, "no packet was sent");
  };
  const bool is_loose =
      std::all_of(ports.outputs.ports.begin(), ports.outputs.ports.end(),
                  [](const PortWiring& port) { return port.handshake == Handshake::Loose; });
  const bool has_credits = ports.outputs.has_credits() || ports.inputs.has_credits();
  std::vector<CheckResult> checks{
      passed_if(Check::Handshake, has_credits || (!is_loose && tally.cycles_stalled > 0),
                is_loose ? "the outputs are loose, and so have no rule" : "no output was stalled"),
      if_delivered(Check::Loss),
      if_delivered(Check::Duplication),
      if_delivered(Check::Corruption),
      passed_if(Check::Misrouting,
                tally.packets > 0 && (ports.outputs.size() > 1 || tally.had_drop),
                "there was nowhere else to go"),
      judge_reordering(tally),
      judge_interleaving(tally, behaviour),
      judge_sidebands(tally, behaviour, design),
      if_delivered(Check::Hang),
      passed_if(Check::Leak, tally.audits > 0, "only the full test looks for one"),
      judge_starvation(tally, behaviour, ports),
      passed_if(Check::Assertion, design.rtl().has_assertions, "the design has none"),
      passed_if(
          Check::Reset, tally.resets_in_traffic > 0,
          ports.reset.empty() ? "the design has no reset" : "none came in the middle of traffic",
          counted(tally.resets_in_traffic, "reset") + " in the middle of traffic"),
      passed_if(Check::Uninitialised, exercised.why_not_uninitialised.empty(),
                exercised.why_not_uninitialised),
  };
  if (exercised.has_reference) checks.push_back(if_delivered(Check::Equivalence));
  if (!verdict.failure) return checks;

  // What the other checks saw before the failure cut the run short is too little to go by.
  const Fault& fault = verdict.failure->fault;
  for (CheckResult& result : checks)
    result = {result.check, Outcome::NotExercised, "the run stopped"};
  const auto failed = std::find_if(checks.begin(), checks.end(), [&](const CheckResult& result) {
    return result.check == fault.check;
  });
  (failed == checks.end() ? checks.emplace_back() : *failed) = {fault.check, Outcome::Failed,
                                                                fault.message};
  return checks;
}

}  // namespace weft
