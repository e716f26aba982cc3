#include "weft/topology/routing.h"

#include <algorithm>

#include "weft/base/bits.h"

namespace weft {

void RouterProgram::send_by_digit(Match match, unsigned shift, unsigned values,
                                  const std::function<RouteEntry(unsigned)>& entry_for) {
  rules.push_back({match.mask, match.low, match.high - match.low,
                   static_cast<std::uint32_t>(entries.size()),
                   static_cast<Route>(low_bits(bit_width(values - 1))), shift});
  for (unsigned digit = 0; digit < values; ++digit) entries.push_back(entry_for(digit));
}

void Routing::program_routers(SwitchId routers,
                              const std::function<void(SwitchId, RouterProgram&)>& write) {
  RouterProgram program;
  const auto for_each_program = [&](auto use) {
    for (SwitchId router = 0; router < routers; ++router) {
      program.rules.clear();
      program.entries.clear();
      write(router, program);
      use();
    }
  };
  for_each_program([&] {
    rules_per_router = std::max(rules_per_router, static_cast<unsigned>(program.rules.size()));
    entries_per_router =
        std::max(entries_per_router, static_cast<unsigned>(program.entries.size()));
  });
  for_each_program([&] {
    program.rules.resize(rules_per_router, program.rules.back());
    program.entries.resize(entries_per_router);
    rules.insert(rules.end(), program.rules.begin(), program.rules.end());
    entries.insert(entries.end(), program.entries.begin(), program.entries.end());
  });
  descending_inputs.resize(routers);
}

Routing address_by_digits(const std::vector<std::uint32_t>& radices, const char* method) {
  Routing routing;
  routing.method = method;
  routing.addresses = {0};
  for (const std::uint32_t radix : radices) {
    const std::size_t below = routing.addresses.size();
    for (std::size_t index = below; index < below * radix; ++index) {
      routing.addresses.push_back(routing.addresses[index - below] + (1U << routing.address_bits));
    }
    routing.address_bits += bit_width(radix - 1);
  }
  return routing;
}

void set_fixed_hops(Routing& routing, unsigned hops) {
  routing.most_hops = routing.fixed_hops = hops;
}

}  // namespace weft
