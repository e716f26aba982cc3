#include "weft/topology/route.h"

#include <fmt/format.h>

#include "commands.h"
#include "json.h"
#include "weft/base/bits.h"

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

Json as_json(const std::vector<Hop>& hops, const Netlist& netlist) {
  Json list = Json::array();
  for (const Hop& hop : hops) {
    list.push_back({{"switch", hop.block},
                    {"out_port", hop.out_port},
                    {"in_port", hop.in_port},
                    {"stage", netlist.stage_of(hop.block)},
                    {"position", netlist.position_of(hop.block)},
                    {"setting", setting_of(hop)},
                    {"header", binary(hop.header, hop.header_bits)}});
  }
  return {{"hops", list}};
}

void print_table(const std::vector<Hop>& hops, const Netlist& netlist) {
  constexpr std::string_view row = "{:>5}  {:>6}  {:>2}  {:>3}  {:<7}  {}\n";
  const auto header = [](Route bits, unsigned count) {
    return count == 0 ? "empty" : binary(static_cast<Route>(bits & low_bits(count)), count);
  };
  fmt::print(row, "stage", "switch", "in", "out", "setting", "header");
  for (const Hop& hop : hops) {
    const std::string leaves = header(hop.header, std::max(hop.header_bits, 1U) - 1);
    fmt::print(
        row, netlist.stage_of(hop.block), netlist.position_of(hop.block), hop.in_port, hop.out_port,
        setting_of(hop),
        hop.header_bits == 0 ? leaves : header(hop.header, hop.header_bits) + " → " + leaves);
  }
}

}  // namespace

int route_command(const CommandLine& line) {
  const FabricSpec fabric = read_settings(line.fabric, line.options).fabric;
  const Endpoint source = read_endpoint("SRC", line.source, fabric);
  const Endpoint destination = read_endpoint("DST", line.destination, fabric);
  const Netlist netlist = build_netlist(fabric);
  const std::vector<Hop> hops = trace_route(netlist, source, destination);
  if (line.json) {
    print_json(as_json(hops, netlist));
    return Passed;
  }
  fmt::print("{}: {} (0b{}) → {} (0b{}) crosses {}\n\n", name_of(fabric), source,
             binary(source, netlist.route_bits), destination,
             binary(destination, netlist.route_bits), counted(hops.size(), "switch", "switches"));
  print_table(hops, netlist);
  return Passed;
}

}  // namespace weft::cli
