#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "weft/tb/verify/route_survey.h"

// From what single packets were seen to do, to the routes that the switch is held to.
namespace weft {
namespace {

using Table = Routes::Table;

/// Of a long range, both ends and some spread between them.
Table declared_routes(const DesignSpec& spec) {
  constexpr std::uint64_t most_steps = 63;
  Table table;
  for (const auto& [low, high, output] : spec.routes) {
    const std::uint64_t steps = std::min(high - low, most_steps);
    for (std::uint64_t step = 0; step < steps; ++step)
      table[low + (high - low) / steps * step] = output;
    table[high] = output;
  }
  return table;
}

/// Each destination's output is the one that most inputs gave it, and in a tie, its own number.
Table majority_of(const RouteSurvey& survey) {
  std::map<std::uint64_t, std::map<unsigned, unsigned>> votes;
  for (const Table& seen : survey.seen()) {
    for (const auto& [dest, output] : seen) {
      votes[dest].try_emplace(output, dest == output ? 1 : 0).first->second += 2;
    }
  }
  Table table;
  for (const auto& [dest, counts] : votes) {
    table[dest] = std::max_element(counts.begin(), counts.end(), [](const auto& a, const auto& b) {
                    return a.second < b.second;
                  })->first;
  }
  return table;
}

/// Destinations may be relative to the input, as pass and cross are. Or that may be the fault.
bool looks_relative(const RouteSurvey& survey) {
  const std::vector<Table>& seen = survey.seen();
  for (std::size_t input = 1; input < seen.size(); ++input) {
    const bool conflicts =
        std::any_of(seen[input].begin(), seen[input].end(), [&](const auto& route) {
          const auto other = seen[input - 1].find(route.first);
          return other != seen[input - 1].end() && other->second != route.second;
        });
    if (!conflicts || outputs_in(seen[input]).size() != outputs_in(seen[0]).size()) return false;
  }
  return seen.size() > 1;
}

/// Where destination d is output d, what a greater one does may be an accident of the decoder.
/// Those are kept only if they plainly repeat the lower ones, or if others are dropped as declared.
void forget_accidents(Table& table, unsigned outputs, bool should_drop, bool drops_some) {
  for (unsigned output = 0; output < outputs; ++output) {
    if (table.count(output) == 0 || table[output] != output) return;
  }
  const auto beyond = table.lower_bound(outputs);
  const bool repeats =
      is_power_of_two(outputs) && std::all_of(beyond, table.end(), [&](auto route) {
        return route.second == route.first % outputs;
      });
  if (should_drop ? !drops_some : !repeats) table.erase(beyond, table.end());
}

bool never_loops_back(const RouteSurvey& survey, unsigned outputs) {
  for (unsigned input = 0; input < survey.seen().size(); ++input) {
    const std::set<unsigned> reached = outputs_in(survey.seen()[input]);
    if (reached.count(input) != 0 || reached.size() + 1 != outputs) return false;
  }
  return outputs > 1 && survey.seen().size() == outputs;
}

/// A pin that was tied off, or the reset's polarity, may be all that keeps an output from use.
void ask_if_pins_matter(const Design& design, const RouteSurvey& survey) {
  const auto ask_if_better = [&](const PortMap& changed, const std::string& doubt) {
    Prober prober{design, changed, design.spec().position};
    const RouteSurvey other{design, prober, RouteSurvey::Effort::Quick};
    if (!std::includes(survey.reached().begin(), survey.reached().end(), other.reached().begin(),
                       other.reached().end())) {
      design.ask_for_file({doubt});
    }
  };
  PortMap changed = design.ports();
  if (survey.reached().empty() && !design.spec().is_reset_low) {
    changed.active_reset = ~changed.active_reset;
    ask_if_better(changed, "it works only if the reset's polarity is not what its name says");
  }
  for (std::size_t tie = 0; tie < changed.tie_offs.size(); ++tie) {
    changed = design.ports();
    for (std::uint64_t& word : changed.tie_offs[tie].value) word = ~word;
    ask_if_better(changed, fmt::format("where packets go depends on {}, which needs a constant",
                                       changed.tie_offs[tie].name));
  }
}

/// An output that nothing reaches is a fault, and a packet must be aimed at it to show that.
void aim_at_unreached(const Design& design, const RouteSurvey& survey, Table& table,
                      std::vector<std::string>& notes) {
  const PortMap& ports = design.ports();
  for (const unsigned output : survey.unreached()) {
    if (!survey.is_exhaustive() || output > low_bits(ports.inputs.bits[Role::Dest])) {
      design.ask_for_file(
          {fmt::format("no destination that was tried leads to output {}, so "
                       "routes must list them",
                       output)});
    }
    table[output] = output;
    notes.push_back(
        fmt::format("no destination led to output {0}, so {0} is taken to be its own; "
                    "--routes gives others",
                    output));
  }
}

void add_routes(const Design& design, unsigned input, const Table& table, bool loops_back,
                Routes& routes) {
  for (const auto& [dest, output] : table) {
    if (!design.spec().forbids(input, output) && (loops_back || output != input)) {
      routes.add(input, dest, output);
    }
  }
}

void add_dropped(const Design& design, unsigned input, const Table& table, Routes& routes) {
  const std::vector<RouteRange>& declared = design.spec().routes;
  for (const std::uint64_t dest : destinations_to_try(design)) {
    const bool is_declared =
        std::any_of(declared.begin(), declared.end(),
                    [&](const RouteRange& range) { return range.holds(dest); });
    if (table.count(dest) == 0 && !is_declared) routes.add(input, dest, routes.dropped());
  }
}

void note_missing_pairs(const RouteSurvey& survey, Behaviour& behaviour) {
  std::vector<std::string> missing;
  for (const auto& [input, output] : behaviour.routes.pairs()) {
    if (survey.reached().count(output) != 0 &&
        outputs_in(survey.seen()[input]).count(output) == 0) {
      missing.push_back(fmt::format("--forbid {}:{}", input, output));
    }
  }
  if (missing.empty()) return;
  behaviour.notes.push_back(fmt::format(
      "not every input reached every output; if that is meant, add {}", fmt::join(missing, " ")));
}

}  // namespace

void probe_routes(const Design& design, Prober& prober, Behaviour& behaviour) {
  const DesignSpec& spec = design.spec();
  const unsigned outputs = design.ports().outputs.size();
  Table shared = declared_routes(spec);
  std::optional<RouteSurvey> survey;
  bool loops_back = true;
  if (shared.empty()) {
    survey.emplace(design, prober, RouteSurvey::Effort::Thorough);
    const bool stops_at_once = survey->reached().empty() && prober.has_stopped();
    if (!survey->unreached().empty() && !stops_at_once) ask_if_pins_matter(design, *survey);
    if (!spec.routes_differ_by_input && looks_relative(*survey)) {
      design.ask_for_file(
          {"a destination leads to a different output from each input, so routes "
           "must be \"by-input\", or the list that is meant"});
    }
    shared = majority_of(*survey);
    forget_accidents(shared, outputs, spec.drops_unmapped,
                     shared.size() < destinations_to_try(design).size());
    aim_at_unreached(design, *survey, shared, behaviour.notes);
    loops_back = !never_loops_back(*survey, outputs);
    if (!loops_back) behaviour.notes.emplace_back("no input reaches the output of its own number");
  }
  for (unsigned input = 0; input < design.ports().inputs.size(); ++input) {
    const Table& table = spec.routes_differ_by_input ? survey->seen()[input] : shared;
    add_routes(design, input, table, loops_back, behaviour.routes);
    if (spec.drops_unmapped) add_dropped(design, input, table, behaviour.routes);
  }
  if (behaviour.routes.pairs().empty()) design.ask_for_file({"no input may send to any output"});
  if (survey) note_missing_pairs(*survey, behaviour);
}

Routes probe_routes_at(const Design& design, const Position& position) {
  Prober prober{design, design.ports(), position};
  const RouteSurvey survey{design, prober, RouteSurvey::Effort::Thorough};
  Routes routes{design.ports()};
  for (unsigned input = 0; input < survey.seen().size(); ++input) {
    add_routes(design, input, survey.seen()[input], /*loops_back=*/true, routes);
  }
  return routes;
}

}  // namespace weft
