#include "weft/tb/design/pin_guesser.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "weft/tb/design/pin_names.h"
#include "weft/tb/design/pin_terms.h"

namespace weft {
namespace {

struct Candidate {
  const RtlPin* pin;
  PinName name;
  bool is_input;
};
using Candidates = std::vector<Candidate>;

template <class Test>
Candidates those(const Candidates& all, Test test) {
  Candidates kept;
  std::copy_if(all.begin(), all.end(), std::back_inserter(kept), test);
  return kept;
}

std::vector<std::string> names_of(const Candidates& pins) {
  std::vector<std::string> names;
  for (const Candidate& one : pins) names.push_back(one.pin->name);
  return names;
}

/// A pin whose name is a sure sign shuts out those whose names are not.
Candidates surest(const Candidates& pins) {
  Candidates sure = those(pins, [](const Candidate& one) { return !one.name.is_role_weak; });
  return sure.empty() ? pins : sure;
}

class Guesser {
 public:
  Guesser(DesignSpec& design, const RtlModule& module) : design_(design), module_(module) {
    for (const bool is_input : {true, false}) {
      for (const RtlPin& pin : is_input ? module.inputs : module.outputs) {
        free_.push_back({&pin, PinName{pin.name}, is_input});
      }
    }
    std::sort(free_.begin(), free_.end(), [](const Candidate& a, const Candidate& b) {
      return is_naturally_before(a.pin->name, b.pin->name);
    });
    for (const ConstantSpec& constant : design.constants)
      take({{constant.pin}, constant.place}, true);
    for (const bool is_input_side : {true, false}) {
      for (const auto& [role, given] : side(is_input_side).pins) {
        take(given, is_input_side != goes_upstream(role));
      }
    }
  }

  std::vector<std::string> guess() {
    guess_control(design_.clock, &PinName::is_clock);
    guess_control(design_.reset, &PinName::is_reset);
    for (const bool is_input_side : {true, false}) guess_side(is_input_side);
    return doubts_;
  }

 private:
  SideSpec& side(bool is_input_side) { return is_input_side ? design_.inputs : design_.outputs; }

  /// A pin of which only a slice is taken may still be the data.
  Candidates take(const PinTerms& given, bool are_inputs) {
    Candidates taken;
    const auto find = [&] { return find_pins(given.terms, module_, are_inputs); };
    for (const PinTerm& term : at_place(given.place, find)) {
      taken.push_back({term.pin, PinName{term.pin->name}, are_inputs});
      free_ = those(free_, [&](const Candidate& one) {
        return one.pin != term.pin || (term.slice && one.name.role == Role::Data);
      });
    }
    return taken;
  }

  void guess_control(std::optional<PinTerms>& control, bool PinName::*is_one) {
    if (!control) {
      control = {names_of(those(free_, [&](const Candidate& one) {
        return one.is_input && one.name.*is_one && one.pin->bits * one.pin->elements() == 1;
      }))};
    }
    take(*control, /*are_inputs=*/true);
  }

  Candidates with_role(Role role, bool is_input_side) const {
    return those(free_, [&](const Candidate& one) {
      return one.name.role == role && one.is_input == (is_input_side != goes_upstream(role));
    });
  }

  Candidates beside(const Candidate& valid, Role role, bool is_input_side) const {
    return surest(those(with_role(role, is_input_side),
                        [&](const Candidate& one) { return one.name.stem == valid.name.stem; }));
  }

  /// A valid with no data or no ready is that of a status or a setting.
  Candidates guess_valid(bool is_input_side) const {
    const Candidates all = surest(with_role(Role::Valid, is_input_side));
    Candidates streams = those(all, [&](const Candidate& valid) {
      return !beside(valid, Role::Data, is_input_side).empty() &&
             !beside(valid, Role::Ready, is_input_side).empty();
    });
    return streams.empty() ? all : streams;
  }

  void guess_side(bool is_input_side) {
    SideSpec& spec = side(is_input_side);
    const char* const whose = is_input_side ? "the inputs'" : "the outputs'";
    const bool is_guessed =
        spec.pins.try_emplace(Role::Valid, PinTerms{names_of(guess_valid(is_input_side))}).second;
    const Candidates valids = take(spec.pins[Role::Valid], is_input_side);
    if (valids.empty()) return doubt(fmt::format("no pin is named like {} valid", whose));
    const auto is_wide = [](const Candidate& one) {
      return one.pin->bits * one.pin->elements() > 1;
    };
    if (is_guessed && valids.size() > 1 && std::any_of(valids.begin(), valids.end(), is_wide)) {
      doubt_among(spec.pins[Role::Valid].terms, whose, Role::Valid);
      spec.pins.erase(Role::Valid);
      return;
    }
    for (const auto& [name, role] : role_names) {
      const bool is_unlikely = (role == Role::Credit && spec.has(Role::Ready)) ||
                               (role == Role::Ready && spec.has(Role::Credit)) ||
                               (role == Role::Vc && design_.vcs == 1);
      if (spec.pins.count(role) != 0 || is_unlikely) continue;
      if (const auto pins = guess_role(role, valids, is_input_side, whose)) {
        take(spec.pins[role] = {names_of(*pins)}, is_input_side != goes_upstream(role));
      }
    }
  }

  /// None if it is ambiguous.
  std::optional<Candidates> guess_role(Role role, const Candidates& valids, bool is_input_side,
                                       const char* whose) {
    Candidates pins;
    bool has_one_each = true;
    for (const Candidate& valid : valids) {
      const Candidates own = beside(valid, role, is_input_side);
      pins.insert(pins.end(), own.begin(), own.end());
      has_one_each &= own.size() == 1;
    }
    if (has_one_each) return pins;
    const bool is_essential = role == Role::Ready || role == Role::Credit || role == Role::Data ||
                              role == Role::Last || (role == Role::Dest && is_input_side);
    if (pins.empty() && is_essential) {
      pins = those(with_role(role, is_input_side), [&](const Candidate& one) {
        return !one.name.is_role_weak || role != Role::Dest;
      });
      if (pins.size() == valids.size()) return pins;
    }
    if (pins.empty()) return pins;
    doubt_among(names_of(pins), whose, role);
    return std::nullopt;
  }

  void doubt_among(const std::vector<std::string>& names, const char* whose, Role role) {
    doubt(fmt::format("{} {} is unclear among {}", whose, name_of(role), fmt::join(names, ", ")));
  }
  void doubt(const std::string& text) { doubts_.push_back(text); }

  DesignSpec& design_;
  const RtlModule& module_;
  Candidates free_;
  std::vector<std::string> doubts_;
};

}  // namespace

std::vector<std::string> guess_pins(DesignSpec& design, const RtlModule& module) {
  return Guesser{design, module}.guess();
}

}  // namespace weft
