#include "weft/tb/footprint.h"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>

#include "weft/base/bits.h"
#include "weft/topology/families.h"

namespace weft {
namespace {

struct Size {
  double channels;
  double buffered_flits;
};

/// What each part of a simulation was measured to take, rounded up.
struct Cost {
  double for_channel;
  double for_flit;
};

Size size_of(const FabricSpec& fabric) {
  const Multistage wiring = fabric.family->wire(floor_log2(fabric.endpoints));
  const double lines = 2.0 * wiring.switches_per_stage;
  const double inner = lines * (wiring.stages - 1);
  const double outer = 2.0 * fabric.endpoints;
  return {inner * (fabric.link_stages > 0 ? 2 : 1) + 2 * lines +
              (fabric.endpoint_stages > 0 ? outer : 0),
          lines * wiring.stages * fabric.depth_flits +
              2 * (inner * fabric.link_stages + outer * fabric.endpoint_stages)};
}

double usable_bytes() {
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  return std::min(
      static_cast<double>(limit.rlim_cur),
      static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(getpagesize()));
}

}  // namespace

double estimated_bytes(const Settings& settings) {
  const Size size = size_of(settings.fabric);
  const double data_bytes = settings.fabric.data_bits / 8.0;
  const auto bytes_of = [&](Cost cost) {
    return cost.for_channel * size.channels + cost.for_flit * size.buffered_flits;
  };
  const double systemc = bytes_of({15000 + 4 * data_bytes, 24 + 2 * data_bytes});
  const double rtl = bytes_of({1500 + 8 * data_bytes, 16 + data_bytes});
  const double trace = settings.vcd.empty() ? 0 : bytes_of({600 + 2 * data_bytes, 0});
  switch (settings.engine) {
    case EngineKind::Fast: return bytes_of({100, 8}) + trace;
    case EngineKind::Systemc: return systemc + trace;
    case EngineKind::Rtl: return rtl + trace;
    case EngineKind::Cosim: break;
  }
  return systemc + rtl + 2 * trace;
}

void require_room_for(const Settings& settings) {
  constexpr double most_flits = 0x1p30;
  const double flits = size_of(settings.fabric).buffered_flits;
  if (flits > most_flits) {
    throw InputError(
        fmt::format("{} would buffer {:.0f} flits, and the limit is {:.0f}; use a "
                    "smaller size or depth",
                    name_of(settings.fabric), flits, most_flits));
  }
  const double needed = estimated_bytes(settings);
  if (needed > usable_bytes()) {
    throw InputError(fmt::format(
        "{} needs about {:.1f} GB on the {} engine, and there are {:.1f} GB; use a smaller "
        "fabric{}",
        name_of(settings.fabric), needed / 1e9, name_in(engine_names, settings.engine),
        usable_bytes() / 1e9, settings.engine == EngineKind::Fast ? "" : " or the fast engine"));
  }
}

}  // namespace weft
