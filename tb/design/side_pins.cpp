#include "weft/tb/design/side_pins.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "weft/base/bits.h"

namespace weft {
namespace {

class SideSharer {
 public:
  SideSharer(const DesignSpec& design, const RtlModule& module, bool is_input_side)
      : spec_(is_input_side ? design.inputs : design.outputs),
        module_(module),
        vcs_(design.vcs),
        is_input_side_(is_input_side),
        side_(is_input_side ? "input" : "output") {}

  std::vector<PortBits> share() {
    require_roles();
    within(Role::Valid, [&](const std::vector<PinTerm>& terms) { count_ports(terms); });
    std::vector<PortBits> ports(std::accumulate(counts_.begin(), counts_.end(), 0U));
    require_range(fmt::format("the number of {}s", side_), ports.size(), 1, max_design_ports);
    for (const auto& entry : spec_.pins) {
      const Role role = entry.first;
      if (spec_.has(role)) within(role, [&](const auto& terms) { share_role(role, terms, ports); });
    }
    return ports;
  }

 private:
  template <class Use>
  void within(Role role, Use use) const {
    const PinTerms& given = spec_.pins.at(role);
    at_place(given.place.empty() ? fmt::format("the {}s' {}", side_, name_of(role)) : given.place,
             [&] { use(find_pins(given.terms, module_, is_input_side_ != goes_upstream(role))); });
  }

  void require_roles() const {
    const auto require = [&](bool holds, const char* message) {
      if (!holds) throw InputError(fmt::format("the {}s {}", side_, message));
    };
    require(spec_.has(Role::Valid), "have no valid");
    require(spec_.has(Role::Data), "have no data");
    require(spec_.has(Role::Ready) || spec_.has(Role::Credit), "have no ready or credit");
    require(!spec_.has(Role::Ready) || !spec_.has(Role::Credit), "have both ready and credit");
    require(!spec_.has(Role::Credit) || spec_.credits > 0,
            "have credits, and a sender starts with an unknown number");
    require(spec_.has(Role::Credit) || (spec_.credits == 0 && !spec_.has(Role::CreditVc)),
            "have a setting for credits, and no credit pin");
  }

  /// 0 where any width will do.
  unsigned width_of(Role role) const {
    switch (role) {
      case Role::Valid: return spec_.has(Role::Vc) ? 1 : vcs_;
      case Role::Credit: return spec_.has(Role::CreditVc) ? 1 : vcs_;
      case Role::Ready: return vcs_;
      case Role::First:
      case Role::Last: return 1;
      default: return 0;
    }
  }

  void count_ports(const std::vector<PinTerm>& valids) {
    for (const PinTerm& valid : valids) {
      const unsigned by_width = valid.pin->elements() * valid.pin->bits / width_of(Role::Valid);
      counts_.push_back(std::max(1U, spec_.count
                                         ? *spec_.count / static_cast<unsigned>(valids.size())
                                         : (valid.slice ? valid.pin->elements() : by_width)));
    }
    if (spec_.count && *spec_.count % valids.size() != 0) {
      throw InputError(fmt::format("{} pins do not make {} ports", valids.size(), *spec_.count));
    }
  }

  void share_role(Role role, const std::vector<PinTerm>& terms,
                  std::vector<PortBits>& ports) const {
    const auto total = static_cast<unsigned>(ports.size());
    if (terms.size() != counts_.size() && total % terms.size() != 0) {
      throw InputError(fmt::format("{} pins do not make {} ports", terms.size(), total));
    }
    auto port = ports.begin();
    for (std::size_t term = 0; term < terms.size(); ++term) {
      const auto shares = static_cast<unsigned>(
          terms.size() == counts_.size() ? counts_[term] : total / terms.size());
      for (unsigned index = 0; index < shares; ++index, ++port) {
        const std::size_t bits = ((*port)[role] = terms[term].share(index, shares)).size();
        const std::size_t wanted = width_of(role) != 0 ? width_of(role) : ports[0][role].size();
        if (bits != wanted) {
          throw InputError(fmt::format("{} gives {} {} {}, and it needs {}", terms[term].pin->name,
                                       side_, port - ports.begin(), counted(bits, "bit"), wanted));
        }
      }
    }
  }

  const SideSpec& spec_;
  const RtlModule& module_;
  unsigned vcs_;
  bool is_input_side_;
  const char* side_;
  std::vector<unsigned> counts_;  // of the ports that each valid pin serves
};

/// A field that an input has within its data comes out in the same bits.
void mirror_fields_in_data(const PortBits& input, PortBits& output) {
  const BitPlaces& data = input.at(Role::Data);
  if (data.size() != output[Role::Data].size()) return;
  for (const auto& [role, bits] : input) {
    const auto at = std::search(data.begin(), data.end(), bits.begin(), bits.end());
    if (role == Role::Data || !is_field(role) || at == data.end()) continue;
    const auto first = output[Role::Data].begin() + (at - data.begin());
    output.try_emplace(role, first, first + static_cast<std::ptrdiff_t>(bits.size()));
  }
}

void take_fields_out_of_data(PortBits& port) {
  BitPlaces& data = port[Role::Data];
  for (const auto& [role, bits] : port) {
    if (role == Role::Data) continue;
    for (const std::uint32_t bit : bits)
      data.erase(std::remove(data.begin(), data.end(), bit), data.end());
  }
}

}  // namespace

SwitchBits share_pins(const DesignSpec& design, const RtlModule& module) {
  SwitchBits bits{SideSharer{design, module, true}.share(),
                  SideSharer{design, module, false}.share()};
  for (PortBits& output : bits.outputs) mirror_fields_in_data(bits.inputs.front(), output);
  for (auto* side : {&bits.inputs, &bits.outputs}) {
    std::for_each(side->begin(), side->end(), take_fields_out_of_data);
  }
  return bits;
}

}  // namespace weft
