#include "weft/tb/design/pin_terms.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/base/text.h"
#include "weft/tb/design/pin_names.h"

namespace weft {
namespace {

bool matches(const std::string& name, const std::string& pattern) {
  const std::size_t hole = pattern.find("{}");
  if (hole == std::string::npos) return name == pattern;
  if (name.compare(0, hole, pattern, 0, hole) != 0) return false;
  const std::size_t after = std::min(name.find_first_not_of("0123456789", hole), name.size());
  return after > hole && name.substr(after) == pattern.substr(hole + 2);
}

std::vector<const RtlPin*> pins_matching(const std::string& pattern, const RtlModule::Pins& pins) {
  std::vector<const RtlPin*> found;
  for (const RtlPin& pin : pins) {
    if (matches(pin.name, pattern)) found.push_back(&pin);
  }
  std::sort(found.begin(), found.end(),
            [](const RtlPin* a, const RtlPin* b) { return is_naturally_before(a->name, b->name); });
  return found;
}

std::optional<PinTerm::Slice> slice_in(const std::string& term) {
  const std::size_t open = term.find('[');
  if (open == std::string::npos) return std::nullopt;
  const std::vector<std::string> ends = split(term.substr(open + 1, term.size() - open - 2), ":");
  if (term.back() == ']' && ends.size() <= 2) {
    const PinTerm::Slice slice{parse_count32(ends.front()), parse_count32(ends.back())};
    if (slice.high >= slice.low) return slice;
  }
  throw InputError(fmt::format("{} is not a slice; write PIN[HIGH:LOW] or PIN[BIT]", quote(term)));
}

[[noreturn]] void report_missing(const std::string& name, const RtlModule& module, bool is_input) {
  if (!pins_matching(name, is_input ? module.outputs : module.inputs).empty()) {
    throw InputError(fmt::format("{} is an {} of {}, and this must be an {}", name,
                                 is_input ? "output" : "input", module.name,
                                 is_input ? "input" : "output"));
  }
  std::vector<std::string_view> names;
  for (const RtlPin& pin : is_input ? module.inputs : module.outputs) names.emplace_back(pin.name);
  throw InputError(
      fmt::format("{} has no pin {}; {}", module.name, quote(name), suggest(name, names)));
}

}  // namespace

BitPlaces bits_of(const RtlPin& pin) {
  BitPlaces places;
  for (unsigned element = 0; element < pin.elements(); ++element) {
    const unsigned first = 64 * (pin.first_word + element * pin.element_words());
    for (unsigned bit = 0; bit < pin.bits; ++bit) places.push_back(first + bit);
  }
  return places;
}

BitPlaces PinTerm::share(unsigned index, unsigned shares) const {
  const BitPlaces all = bits_of(*pin);
  if (all.size() % shares != 0) {
    throw InputError(fmt::format("the {} of {} do not divide among {} ports",
                                 counted(all.size(), "bit"), pin->name, shares));
  }
  const auto bits = static_cast<unsigned>(all.size() / shares);
  const Slice part = slice.value_or(Slice{bits - 1, 0});
  if (part.high >= bits) {
    throw InputError(fmt::format("{} has no bit {}, only {}{}", pin->name, part.high,
                                 counted(bits, "bit"), shares > 1 ? " for each port" : ""));
  }
  const auto first = all.begin() + std::ptrdiff_t{index} * bits;
  return {first + part.low, first + part.high + 1};
}

std::vector<PinTerm> find_pins(const std::vector<std::string>& terms, const RtlModule& module,
                               bool are_inputs) {
  std::vector<PinTerm> found;
  for (const std::string& term : terms) {
    const std::string name = split(term, "[").front();
    const auto pins = pins_matching(name, are_inputs ? module.inputs : module.outputs);
    if (pins.empty()) report_missing(name, module, are_inputs);
    for (const RtlPin* pin : pins) found.push_back({pin, slice_in(term)});
  }
  return found;
}

}  // namespace weft
