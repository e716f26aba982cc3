#include "weft/topology/route.h"

#include <fmt/format.h>

#include "commands.h"
#include "json.h"
#include "weft/tb/footprint.h"
#include "weft/tb/traffic/destinations.h"
#include "weft/topology/names.h"

namespace weft::cli {
namespace {

Endpoint read_endpoint(const std::string& place, const std::string& text,
                       const FabricSpec& fabric) {
  return at_place(place, [&] {
    const Endpoint endpoint = parse_count32(text);
    require_endpoint(endpoint, fabric.endpoints);
    return endpoint;
  });
}

const char* setting_of(const Hop& hop) { return hop.crosses() ? "cross" : "pass"; }

/// What is left of the header when a packet has crossed `used` 2x2 switches.
std::string header_after(std::size_t used, const std::vector<Hop>& hops, const Netlist& netlist) {
  return binary(hops.front().route, netlist.route_bits)
      .substr(std::min<std::size_t>(used, netlist.route_bits));
}

Json as_json(const std::vector<Hop>& hops, const Netlist& netlist) {
  Json list = Json::array();
  Json nics = Json::array();
  for (const Hop& hop : hops) {
    if (netlist.interfaces().include(hop.at)) {
      if (hop.out_port >= netlist.lanes())
        nics.push_back({{"node", hop.at - netlist.interfaces().first},
                        {"nic", hop.out_port - netlist.lanes()}});
      continue;
    }
    Json item{{"switch", hop.at}, {"out_port", hop.out_port}, {"in_port", hop.in_port}};
    if (!netlist.stage_starts.empty()) {
      const StagePlace place = stage_place(netlist, hop.at);
      item.update({{"stage", place.stage}, {"position", place.position}});
    }
    if (netlist.switch_kind() == BlockKind::Switch2x2) {
      item.update(
          {{"setting", setting_of(hop)}, {"header", header_after(list.size(), hops, netlist)}});
    }
    if (netlist.switch_kind() == BlockKind::Router) item["vc"] = hop.out_vc;
    list.push_back(item);
  }
  return nics.empty() ? Json{{"hops", list}} : Json{{"hops", list}, {"nics", nics}};
}

void print_2x2_table(const std::vector<Hop>& hops, const Netlist& netlist) {
  constexpr std::string_view row = "{:>5}  {:>6}  {:>2}  {:>3}  {:<7}  {}\n";
  fmt::print(row, "stage", "switch", "in", "out", "setting", "header");
  for (std::size_t index = 0; index < hops.size(); ++index) {
    const Hop& hop = hops[index];
    const std::string before = header_after(index, hops, netlist);
    const std::string after = header_after(index + 1, hops, netlist);
    const StagePlace place = stage_place(netlist, hop.at);
    fmt::print(row, place.stage, place.position, hop.in_port, hop.out_port, setting_of(hop),
               (before.empty() ? "" : before + " → ") + (after.empty() ? "empty" : after));
  }
}

std::string interface_port(Port port, const Netlist& netlist) {
  return fmt::format("{} {}", port < netlist.lanes() ? "lane" : "NIC", port % netlist.lanes());
}

void print_hops(const std::vector<Hop>& hops, const Netlist& netlist) {
  constexpr std::string_view row = "{:>3}  {:>3}  {:>2}  {}\n";
  fmt::print(row, "in", "out", "VC", "at");
  for (const Hop& hop : hops) {
    std::string place = describe_switch(netlist, hop.at);
    if (netlist.interfaces().include(hop.at)) {
      place += fmt::format(", from {} to {}", interface_port(hop.in_port, netlist),
                           interface_port(hop.out_port, netlist));
    }
    fmt::print(row, hop.in_port, hop.out_port, hop.out_vc, place);
  }
}

}  // namespace

int route_command(const CommandLine& line) {
  const Settings settings = read_settings(line.fabric, line.options);
  const FabricSpec& fabric = settings.fabric;
  const Endpoint source = read_endpoint("SRC", line.source, fabric);
  const Endpoint destination = read_endpoint("DST", line.destination, fabric);
  const Netlist netlist = wire_netlist(build_network_to_inspect(fabric, Inspection::Path), fabric,
                                       permutation_of(settings.workload, fabric));
  const std::vector<Hop> hops = Tracer{netlist}.path(source, destination);
  if (line.json) {
    print_json(as_json(hops, netlist));
    return Passed;
  }
  const unsigned bits = bit_width(fabric.endpoints - 1);
  fmt::print("{}: {} (0b{}) → {} (0b{}) crosses {}\n\n", name_of(fabric), source,
             binary(source, bits), destination, binary(destination, bits),
             counted(Tracer{netlist}.count_hops(source, destination), "switch", "switches"));
  (netlist.switch_kind() == BlockKind::Switch2x2 ? print_2x2_table : print_hops)(hops, netlist);
  return Passed;
}

}  // namespace weft::cli
