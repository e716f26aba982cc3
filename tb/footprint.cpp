#include "weft/tb/footprint.h"

#include <fmt/format.h>

#include <numeric>

#include "weft/tb/usable_memory.h"
#include "weft/topology/families/families.h"

namespace weft {
namespace {

struct Size {
  double channels;
  double buffered_flits;
  double table_bytes = 0;
};

/// What each part of a simulation was measured to take, rounded up.
struct Cost {
  double for_channel;
  double for_flit;
};

double table_bytes_of(const Network& network) {
  return static_cast<double>(network.table_entries() * sizeof(logic::RouteEntry));
}

Size least_size_of(const FabricSpec& fabric) {
  const auto least_arcs = fabric.family->least_arcs;
  const auto inputs =
      static_cast<double>(fabric.endpoints + (least_arcs != nullptr ? least_arcs(fabric) : 0));
  return {inputs, inputs * fabric.depth_flits.value_or(4)};
}

/// Before the routing is known, a router is taken to have two VCs unless the spec says.
Size size_of(const Network& network, const FabricSpec& fabric) {
  const std::vector<std::uint32_t> counts = network.port_counts();
  const double inputs = std::accumulate(counts.begin(), counts.end(), 0.0);
  const bool has_routers = network.kind == SwitchKind::Router;
  const double inner = fabric.link_stages > 0 ? static_cast<double>(network.arcs.size()) : 0;
  const double streams = 1.0 * fabric.endpoints * fabric.lanes();
  const double outer = fabric.endpoint_stages > 0 ? 2 * streams : 0;
  const double channels = inputs + inner + outer + (has_routers ? 3.0 : 1.0) * streams;
  const double depth = fabric.depth_flits.value_or(4);
  if (has_routers)
    return {channels, channels * fabric.vcs.value_or(2) * depth, table_bytes_of(network)};
  return {channels,
          inputs * depth + 2 * (inner * fabric.link_stages + outer * fabric.endpoint_stages)};
}

double estimated_bytes(const Size& size, const Settings& settings) {
  const double data_bytes = settings.fabric.data_bits / 8.0;
  const auto bytes_of = [&](Cost cost) {
    return cost.for_channel * size.channels + cost.for_flit * size.buffered_flits;
  };
  const double systemc = bytes_of({15000 + 4 * data_bytes, 24 + 2 * data_bytes});
  const double rtl = bytes_of({1500 + 8 * data_bytes, 16 + data_bytes});
  const bool has_monitor = settings.explain || settings.workload.is_directed() ||
                           !settings.followed.empty() || !settings.events.empty() ||
                           !settings.html.empty();
  const double monitor = bytes_of({100.0 * settings.fabric.vcs.value_or(2), 16});
  const double trace = (has_monitor ? monitor : 0) +
                       (settings.vcd.empty() ? 0 : monitor + bytes_of({600 + 2 * data_bytes, 0}));
  switch (settings.engine) {
    case EngineKind::Fast: return bytes_of({100, 8}) + trace;
    case EngineKind::Systemc: return systemc + trace;
    case EngineKind::Rtl: return rtl + trace;
    case EngineKind::Cosim: break;
  }
  return systemc + rtl + 2 * trace;
}

void require_memory(double bytes, const FabricSpec& fabric, std::string_view use,
                    std::string_view other_mend) {
  const double usable = usable_memory_bytes();
  if (bytes <= usable) return;
  throw InputError(
      fmt::format("{} needs {:.1f} GB or more {}, and there are {:.1f} GB; use a smaller fabric{}",
                  name_of(fabric), bytes / 1e9, use, usable / 1e9, other_mend));
}

void require_room_for(const Size& size, const Settings& settings) {
  constexpr double most_flits = 0x1p30;
  if (size.buffered_flits > most_flits) {
    throw InputError(
        fmt::format("{} would buffer {:.0f} flits or more, and the limit is {:.0f}; use a smaller "
                    "size or depth",
                    name_of(settings.fabric), size.buffered_flits, most_flits));
  }
  require_memory(estimated_bytes(size, settings) + size.table_bytes, settings.fabric,
                 fmt::format("on the {} engine", name_in(engine_names, settings.engine)),
                 settings.engine == EngineKind::Fast ? "" : " or the fast engine");
}

}  // namespace

Network build_network_for(const Settings& settings) {
  validate(settings.fabric);
  require_room_for(least_size_of(settings.fabric), settings);
  Network network = build_network(settings.fabric);
  require_buildable(network);
  require_room_for(size_of(network, settings.fabric), settings);
  return network;
}

Network build_network_to_inspect(const FabricSpec& fabric, Inspection inspection) {
  const double bytes_for_channel = inspection == Inspection::Path ? 60 : 120;  // measured
  validate(fabric);
  require_memory(bytes_for_channel * least_size_of(fabric).channels, fabric, "for its graph", "");
  return build_network(fabric);
}

}  // namespace weft
