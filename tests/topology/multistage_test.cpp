#include <algorithm>
#include <catch2/catch.hpp>
#include <map>
#include <numeric>
#include <set>

#include "weft/base/text.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

Netlist netlist_of(const char* family, Endpoint endpoints) {
  return build_netlist({family, endpoints});
}

std::set<ChannelId> links_on_path(const Netlist& netlist, Endpoint source, Endpoint destination) {
  std::set<ChannelId> links;
  for (const Hop& hop : trace_route(netlist, source, destination)) {
    links.insert(netlist.blocks[hop.block].outputs[hop.out_port]);
  }
  return links;
}

unsigned worst_link_load(const Netlist& netlist, const std::vector<Endpoint>& destinations) {
  std::map<ChannelId, unsigned> flows;
  unsigned worst = 0;
  for (Endpoint source = 0; source < destinations.size(); ++source) {
    for (const ChannelId link : links_on_path(netlist, source, destinations[source])) {
      worst = std::max(worst, ++flows[link]);
    }
  }
  return worst;
}

std::vector<Endpoint> identity(Endpoint endpoints) {
  std::vector<Endpoint> destinations(endpoints);
  std::iota(destinations.begin(), destinations.end(), 0);
  return destinations;
}

std::string settings_along(const Netlist& netlist, Endpoint source, Endpoint destination) {
  std::string settings;
  for (const Hop& hop : trace_route(netlist, source, destination)) {
    settings += hop.crosses() ? "cross " : "pass ";
  }
  return settings;
}

TEST_CASE("every header leads to its destination in every family", "[topology]") {
  FabricSpec spec{GENERATE("omega", "butterfly", "fly", "baseline"), GENERATE(2U, 4U, 32U)};
  spec.link_stages = spec.endpoint_stages = GENERATE(0U, 2U);
  CAPTURE(name_of(spec));
  const Netlist netlist = build_netlist(spec);
  for (Endpoint pair = 0; pair < spec.endpoints * spec.endpoints; ++pair) {
    const std::vector<Hop> hops =
        trace_route(netlist, pair / spec.endpoints, pair % spec.endpoints);
    const Terminal end =
        far_end(netlist, netlist.blocks[hops.back().block].outputs[hops.back().out_port]);
    REQUIRE(end.is_endpoint());
    REQUIRE(end.id == pair % spec.endpoints);
    REQUIRE(hops.size() == netlist.stages);
  }
}

TEST_CASE("the ranked butterfly of 8 is the textbook's", "[topology]") {
  const Netlist netlist = netlist_of("butterfly", 8);
  CHECK(netlist.switch_count() == 32);
  CHECK(std::count_if(netlist.channels.begin(), netlist.channels.end(), [](const Channel& channel) {
          return channel.from.is_block() && channel.to.is_block();
        }) == 48);

  const Block& rank1_column6 = netlist.blocks[8 + 6];
  CHECK(netlist.channels[rank1_column6.inputs[0]].from.id == 2);
  CHECK(netlist.channels[rank1_column6.inputs[1]].from.id == 6);

  std::string visits;
  for (const Hop& hop : trace_route(netlist, 5, 2)) {
    visits += "(" + std::to_string(hop.block / 8) + "," + std::to_string(hop.block % 8) + ")" +
              binary(hop.header, hop.header_bits);
  }
  CHECK(visits == "(0,5)010(1,1)10(2,3)0(3,2)");
}

TEST_CASE("two flows of the omega of 8 share exactly one link", "[topology]") {
  const Netlist netlist = netlist_of("omega", 8);
  const std::set<ChannelId> first = links_on_path(netlist, 0b010, 0b111);
  const std::set<ChannelId> second = links_on_path(netlist, 0b110, 0b100);
  std::vector<ChannelId> shared;
  std::set_intersection(first.begin(), first.end(), second.begin(), second.end(),
                        std::back_inserter(shared));
  CHECK(shared == std::vector{netlist.blocks[2].outputs[1]});
  CHECK(settings_along(netlist, 0b010, 0b111) == "cross pass cross ");
  CHECK(settings_along(netlist, 0b110, 0b100) == "pass cross pass ");
}

TEST_CASE("the fly and the baseline of 8 take the paths drawn by hand", "[topology]") {
  const auto switches = [](const char* family) {
    std::vector<BlockId> path;
    for (const Hop& hop : trace_route(netlist_of(family, 8), 0b110, 0b001))
      path.push_back(hop.block);
    return path;
  };
  CHECK(switches("fly") == std::vector<BlockId>{3, 4 + 1, 8 + 0});
  CHECK(switches("baseline") == std::vector<BlockId>{3, 4 + 1, 8 + 0});
  CHECK(trace_route(netlist_of("fly", 8), 0b010, 0)[1].block == 4 + 1);
  CHECK(trace_route(netlist_of("baseline", 8), 0b010, 0)[1].block == 4 + 0);
}

TEST_CASE("a network of 2x2 switches passes one permutation for each setting", "[topology]") {
  const auto [endpoints, passing] = GENERATE(table<Endpoint, unsigned>({{4, 16}, {8, 4096}}));
  const Netlist netlist = netlist_of(GENERATE("omega", "fly", "baseline"), endpoints);
  std::vector<Endpoint> destinations = identity(endpoints);
  unsigned count = 0;
  do {
    count += worst_link_load(netlist, destinations) == 1 ? 1 : 0;
  } while (std::next_permutation(destinations.begin(), destinations.end()));
  CHECK(count == passing);
}

TEST_CASE("an omega passes every cyclic shift", "[topology]") {
  const Netlist netlist = netlist_of("omega", GENERATE(8U, 64U));
  std::vector<Endpoint> destinations = identity(netlist.endpoints());
  for (Endpoint shift = 0; shift < netlist.endpoints(); ++shift) {
    std::rotate(destinations.begin(), destinations.begin() + 1, destinations.end());
    REQUIRE(worst_link_load(netlist, destinations) == 1);
  }
}

TEST_CASE("bit reversal loads an omega's worst link as the reference says", "[topology]") {
  const auto [bits, flows] = GENERATE(table<unsigned, unsigned>({{3, 2}, {4, 4}, {6, 8}, {8, 16}}));
  std::vector<Endpoint> destinations = identity(1U << bits);
  for (Endpoint& destination : destinations) {
    const std::string digits = binary(destination, bits);
    destination =
        static_cast<Endpoint>(std::stoul(std::string(digits.rbegin(), digits.rend()), nullptr, 2));
  }
  CHECK(worst_link_load(netlist_of("omega", 1U << bits), destinations) == flows);
}

}  // namespace
}  // namespace weft
