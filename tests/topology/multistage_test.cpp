#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/base/text.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

Netlist netlist_of(const char* family, Endpoint endpoints) {
  return build_netlist({family, endpoints});
}

std::set<ChannelId> links_on_path(const Netlist& netlist, Endpoint source, Endpoint destination) {
  std::set<ChannelId> links;
  for (const Hop& hop : Tracer{netlist}.path(source, destination)) {
    links.insert(netlist.output(hop.at, hop.out_port));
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
  for (const Hop& hop : Tracer{netlist}.path(source, destination)) {
    settings += hop.crosses() ? "cross " : "pass ";
  }
  return settings;
}

TEST_CASE("the ranked butterfly of 8 is the textbook's", "[topology]") {
  const Netlist netlist = netlist_of("butterfly", 8);
  CHECK(netlist.switches == 32);
  CHECK(std::count_if(netlist.channels.begin(), netlist.channels.end(), [](const Channel& channel) {
          return channel.from.is_block() && channel.to.is_block();
        }) == 48);

  const SwitchId rank1_column6 = 8 + 6;
  CHECK(netlist.channels[netlist.input(rank1_column6, 0)].from.id == 2);
  CHECK(netlist.channels[netlist.input(rank1_column6, 1)].from.id == 6);

  std::string visits;
  for (const Hop& hop : Tracer{netlist}.path(5, 2)) {
    visits += "(" + std::to_string(hop.at / 8) + "," + std::to_string(hop.at % 8) + ")" +
              binary(hop.route, 3);
  }
  CHECK(visits == "(0,5)010(1,1)100(2,3)000(3,2)000");
}

TEST_CASE("two flows of the omega of 8 share exactly one link", "[topology]") {
  const Netlist netlist = netlist_of("omega", 8);
  const std::set<ChannelId> first = links_on_path(netlist, 0b010, 0b111);
  const std::set<ChannelId> second = links_on_path(netlist, 0b110, 0b100);
  std::vector<ChannelId> shared;
  std::set_intersection(first.begin(), first.end(), second.begin(), second.end(),
                        std::back_inserter(shared));
  CHECK(shared == std::vector{netlist.output(2, 1)});
  CHECK(settings_along(netlist, 0b010, 0b111) == "cross pass cross ");
  CHECK(settings_along(netlist, 0b110, 0b100) == "pass cross pass ");
}

TEST_CASE("the fly and the baseline of 8 take the paths drawn by hand", "[topology]") {
  const auto switches = [](const char* family) {
    const Netlist netlist = netlist_of(family, 8);
    std::vector<BlockId> path;
    for (const Hop& hop : Tracer{netlist}.path(0b110, 0b001)) path.push_back(hop.at);
    return path;
  };
  CHECK(switches("fly") == std::vector<BlockId>{3, 4 + 1, 8 + 0});
  CHECK(switches("baseline") == std::vector<BlockId>{3, 4 + 1, 8 + 0});
  CHECK(Tracer{netlist_of("fly", 8)}.path(0b010, 0)[1].at == 4 + 1);
  CHECK(Tracer{netlist_of("baseline", 8)}.path(0b010, 0)[1].at == 4 + 0);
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

TEST_CASE("the looping algorithm routes every permutation of 8 through a Benes", "[topology]") {
  const FabricSpec spec{"benes", 8};
  const Network network = build_network(spec);
  REQUIRE(network.stage_starts.size() == 5);
  Permutation permutation = identity(8);
  unsigned passed = 0;
  do {
    passed += worst_link_load(wire_netlist(network, spec, permutation), permutation) == 1 ? 1 : 0;
  } while (std::next_permutation(permutation.begin(), permutation.end()));
  CHECK(passed == 40320);
}

TEST_CASE("a Benes and a Clos with enough middle switches pass any permutation", "[topology]") {
  const auto [fabric, worst] = GENERATE(table<std::string, unsigned>({{"benes:2", 1},
                                                                      {"benes:256", 1},
                                                                      {"clos:16,n=4,m=4", 1},
                                                                      {"clos:16,n=4,m=7", 1},
                                                                      {"clos:35,n=5", 1},
                                                                      {"clos:1024", 1},
                                                                      {"clos:36,n=6,m=3", 2}}));
  const FabricSpec spec = test::settings_of(fabric).fabric;
  Permutation permutation = identity(spec.endpoints);
  for (unsigned seed = 0; seed < 20; ++seed) {
    CAPTURE(fabric, seed);
    std::shuffle(permutation.begin(), permutation.end(), std::mt19937{seed});
    REQUIRE(worst_link_load(build_netlist(spec, permutation), permutation) == worst);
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
