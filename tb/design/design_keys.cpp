#include "weft/tb/design/design_keys.h"

#include <fmt/format.h>

#include "weft/logic/route_unit.h"

namespace weft {
namespace {

constexpr std::array<Named<bool>, 2> level_names{{{"low", true}, {"high", false}}};
constexpr std::array<Named<bool>, 2> beats_names{{{"first", true}, {"all", false}}};
constexpr std::array<Named<bool>, 2> unmapped_names{{{"drop", true}, {"illegal", false}}};

unsigned count_within(const Assignment& given, unsigned min, unsigned max) {
  const std::uint64_t count = parse_count(given.value());
  require_range(given.key, count, min, max);
  return static_cast<unsigned>(count);
}

void add_parameters(DesignSpec& design, const Assignment& given) {
  for (const std::string& text : given.values) {
    const std::size_t equals = text.find('=');
    if (equals == 0 || equals >= text.size() - 1) {
      throw InputError(fmt::format("{} is not a parameter; write NAME=VALUE", quote(text)));
    }
    design.sources.parameters[text.substr(0, equals)] = text.substr(equals + 1);
  }
}

template <auto Member>
void add_paths(DesignSpec& design, const Assignment& given) {
  for (const std::filesystem::path& path : given.paths()) {
    if (!std::filesystem::exists(path)) {
      throw InputError(fmt::format("there is no {}; check the path", quote(path.string())));
    }
    (design.sources.*Member).push_back(path);
  }
}

/// Paths within these are relative to the file that gives them.
void take_folder(DesignSpec& design, const Assignment& given) {
  if (!given.folder.empty()) design.sources.folder = given.folder;
}

void add_file_lists(DesignSpec& design, const Assignment& given) {
  add_paths<&RtlSources::file_lists>(design, given);
  take_folder(design, given);
}

void add_arguments(DesignSpec& design, const Assignment& given) {
  design.sources.arguments = design.sources.arguments + given.values;
  take_folder(design, given);
}

void add_forbidden(DesignSpec& design, const Assignment& given) {
  for (const std::string& text : given.values) {
    const std::vector<std::string> ends = split(text, ":");
    if (ends.size() != 2) {
      throw InputError(
          fmt::format("{} is not a pair; write IN:OUT, or in a file [[IN, OUT]]", quote(text)));
    }
    design.forbidden.emplace(parse_count32(ends[0]), parse_count32(ends[1]));
  }
}

void add_range(DesignSpec& design, const std::string& text, unsigned output) {
  const std::vector<std::string> ends = split(text, "-");
  const RouteRange range{parse_count(ends.front()), parse_count(ends.back()), output};
  if (ends.size() > 2 || range.low > range.high) {
    throw InputError(fmt::format("{} is not a range; write LOW-HIGH", quote(text)));
  }
  for (const RouteRange& other : design.routes) {
    if (other.holds(range.low) || range.holds(other.low)) {
      throw InputError(
          fmt::format("destination {} is given twice; remove one", std::max(range.low, other.low)));
    }
  }
  design.routes.push_back(range);
}

void set_routes(DesignSpec& design, const Assignment& given) {
  design.routes.clear();
  design.routes_differ_by_input =
      given.values.size() == 1 && is_same_name(given.value(), "by-input");
  if (design.routes_differ_by_input) return;
  unsigned output = 0;
  for (const std::string& list : given.values) {
    for (const std::string& ranges : split(list, ",")) {
      for (const std::string& range : split(ranges, ":")) {
        if (!range.empty()) add_range(design, range, output);
      }
      ++output;
    }
  }
}

template <bool Allows>
void add_choices(DesignSpec& design, const Assignment& given) {
  static constexpr std::array<Named<Check>, 4> choices{{{"sideband", Check::Sideband},
                                                        {"interleaving", Check::Interleaving},
                                                        {"reordering", Check::Reordering},
                                                        {"starvation", Check::Starvation}}};
  for (const std::string& name : given.values) {
    const Check check = find_named("check", name, choices).value;
    (Allows ? design.allowed : design.demanded).insert(check);
    (Allows ? design.demanded : design.allowed).erase(check);
  }
}

}  // namespace

PinTerms pin_terms_of(const Assignment& given) {
  const bool is_none =
      given.values.size() == 1 &&
      (given.value().empty() || given.value() == "none" || given.value() == "false");
  return {is_none ? std::vector<std::string>{} : given.values, given.place};
}

const KeysOf<DesignSpec>& design_keys() {
  using Spec = DesignSpec;
  using Given = const Assignment&;
  constexpr auto rtl = KeyGroup::Rtl;
  constexpr auto design = KeyGroup::Design;
  constexpr auto one = Arity::One;
  constexpr auto many = Arity::Many;
  static const KeysOf<DesignSpec> table{
      {"top", rtl, one, "MODULE", "The switch's module",
       [](Spec& spec, Given given) { spec.sources.top = given.value(); }},
      {"parameter", rtl, many, "NAME=VALUE", "Set one of its parameters", add_parameters, "-G"},
      {"define", rtl, many, "NAME[=VALUE]", "Define a macro",
       [](Spec& spec, Given given) { spec.sources.defines = spec.sources.defines + given.values; },
       "-D"},
      {"include", rtl, many, "FOLDER", "Look there for includes",
       add_paths<&RtlSources::include_folders>, "-I"},
      {"library", rtl, many, "FOLDER", "Look there for modules",
       add_paths<&RtlSources::library_folders>, "-y"},
      {"file-list", rtl, many, "FILE", "Read files and options from there", add_file_lists, "-f"},
      {"verilator-arg", rtl, many, "ARG", "Pass it to Verilator, as is all after --",
       add_arguments},

      {"clock", design, many, "PIN", "The clock, if its name is unusual",
       [](Spec& spec, Given given) { spec.clock = pin_terms_of(given); }},
      {"reset", design, many, "PIN", "The reset, likewise",
       [](Spec& spec, Given given) { spec.reset = pin_terms_of(given); }},
      {"reset-active", design, one, "LEVEL", "low or high (by its name)",
       [](Spec& spec, Given given) {
         spec.is_reset_low = find_named("level", given.value(), level_names).value;
       }},
      {"reset-cycles", design, one, "N", "Length of a reset (8)",
       [](Spec& spec, Given given) { spec.reset_cycles = count_within(given, 1, 10000); }},
      {"vcs", design, one, "N", "Virtual channels on each port (1)",
       [](Spec& spec, Given given) { spec.vcs = count_within(given, 1, logic::max_vcs); }},
      {"routes", design, many, "DESTS,...", "Each output's destinations, as 0,1,2-7 (probed)",
       set_routes},
      {"unmapped", design, one, "RULE", "Destinations with no output: drop or illegal (illegal)",
       [](Spec& spec, Given given) {
         spec.drops_unmapped = find_named("rule", given.value(), unmapped_names).value;
       }},
      {"dest-beats", design, one, "WHICH", "all, or first if the rest may hold anything (all)",
       [](Spec& spec, Given given) {
         spec.reads_first_dest_only = find_named("choice", given.value(), beats_names).value;
       }},
      {"forbid", design, many, "IN:OUT", "Send nothing between these ports", add_forbidden},
      {"allow", design, many, "CHECK", "Only report interleaving or reordering", add_choices<true>},
      {"demand", design, many, "CHECK", "Always fail starvation, interleaving or a lost sideband",
       add_choices<false>},
      {"max-beats", design, one, "N", "The longest packet that it takes (probed)",
       [](Spec& spec, Given given) { spec.max_beats = count_within(given, 1, max_beats_limit); }},
      {"patience", design, one, "CYCLES", "Silence that counts as a hang (by its latency)",
       [](Spec& spec, Given given) { spec.patience_cycles = count_within(given, 1, 10'000'000); }},
  };
  return table;
}

}  // namespace weft
