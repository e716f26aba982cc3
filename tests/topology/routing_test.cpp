#include <random>
#include <set>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/topology/deadlock.h"
#include "weft/topology/families/families.h"
#include "weft/topology/route.h"
#include "weft/topology/table_routing.h"

namespace weft::test {
namespace {

using Distances = std::vector<std::vector<unsigned>>;

/// By Floyd and Warshall.
Distances distances_in(const Network& network) {
  Distances links(network.switches, std::vector<unsigned>(network.switches, 1000));
  for (SwitchId at = 0; at < network.switches; ++at) links[at][at] = 0;
  for (const Arc& arc : network.arcs) links[arc.from.at][arc.to.at] = 1;
  for (SwitchId via = 0; via < network.switches; ++via) {
    for (std::vector<unsigned>& from : links) {
      for (SwitchId to = 0; to < network.switches; ++to) {
        from[to] = std::min(from[to], from[via] + links[via][to]);
      }
    }
  }
  return links;
}

/// Whether packets, each on its own real VCs, can wait in a ring. It peels off the VCs that wait
/// for none, and shares no code with find_dependency_cycle().
bool has_ring_of_vcs(const Netlist& netlist) {
  using Vc = std::tuple<SwitchId, unsigned, unsigned>;
  std::set<std::pair<Vc, Vc>> waits;
  const Tracer tracer{netlist};
  for (Endpoint pair = 0; pair < netlist.endpoints() * netlist.endpoints(); ++pair) {
    const std::vector<Hop> path =
        tracer.path(pair / netlist.endpoints(), pair % netlist.endpoints());
    const auto vc = [&](std::size_t hop) {
      return Vc{path[hop].at, path[hop].out_port, path[hop].out_vc};
    };
    for (std::size_t hop = 1; hop < path.size(); ++hop) waits.emplace(vc(hop - 1), vc(hop));
  }
  for (std::size_t before = 0; before != waits.size();) {
    before = waits.size();
    std::set<Vc> waiting;
    for (const auto& [held, wanted] : waits) waiting.insert(held);
    for (auto at = waits.begin(); at != waits.end();) {
      at = waiting.count(at->second) == 0 ? waits.erase(at) : std::next(at);
    }
  }
  return !waits.empty();
}

void require_sound_routing(const Network& network, const Netlist& netlist, bool is_shortest) {
  const Distances links = distances_in(network);
  const Tracer tracer{netlist};
  for (Endpoint pair = 0; pair < netlist.endpoints() * netlist.endpoints(); ++pair) {
    const Endpoint source = pair / netlist.endpoints();
    const Endpoint sink = pair % netlist.endpoints();
    CAPTURE(source, sink);
    const std::vector<Hop> path = tracer.path(source, sink);
    REQUIRE(far_end(netlist, netlist.output(path.back().at, path.back().out_port)).is_endpoint());
    REQUIRE(far_end(netlist, netlist.output(path.back().at, path.back().out_port)).id == sink);
    REQUIRE(path.back().out_vc == 0);
    const auto is_switch = [&](const Hop& hop) { return !netlist.interfaces().include(hop.at); };
    REQUIRE(std::count_if(path.begin(), path.end(), is_switch) == tracer.count_hops(source, sink));
    REQUIRE(path.size() <= netlist.routing.most_hops);
    if (is_shortest && (source != sink || is_switch(path.front())))
      REQUIRE(path.size() == links[path.front().at][path.back().at] + 1);
  }
  CHECK(find_dependency_cycle(netlist).empty());
  CHECK_FALSE(has_ring_of_vcs(netlist));
}

FabricSpec random_graph(unsigned seed) {
  std::mt19937 random{seed};
  const auto switches = static_cast<SwitchId>(2 + random() % 30);
  std::set<std::pair<SwitchId, SwitchId>> pairs;
  for (SwitchId at = 1; at < switches; ++at) {
    pairs.emplace(random() % at, at);
    if (random() % 2 == 0) pairs.emplace(random() % at, at);
  }
  CustomGraph graph;
  for (const auto& [from, to] : pairs) graph.edges.push_back({from, to});
  return FabricSpec{graph};
}

TEST_CASE("the small fabrics cover every family", "[routing]") {
  std::set<const Family*> covered;
  for (const std::string& fabric : small_fabrics())
    covered.insert(settings_of(fabric).fabric.family);
  covered.insert(&find_named("family", "afn", families));  // it has no routes
  CHECK(covered.size() == families.size() + 1);
  CHECK(covered.count(&fnn_family) == 1);
}

TEST_CASE("every family takes shortest paths and cannot deadlock", "[routing]") {
  const std::string fabric =
      GENERATE(from_range(small_fabrics()), values<std::string>({"omega:2",
                                                                 "butterfly:16",
                                                                 "fly:64,radix=4",
                                                                 "baseline:32,link-stages=2",
                                                                 "benes:32",
                                                                 "clos:7",
                                                                 "star:2",
                                                                 "ring:2",
                                                                 "ring:3",
                                                                 "ring:4",
                                                                 "ring:5",
                                                                 "ring:6",
                                                                 "ring:8,vcs=4",
                                                                 "ring:10,vcs=5",
                                                                 "ring:31",
                                                                 "torus:4x4x4",
                                                                 "torus:8x8,vcs=4",
                                                                 "torus:2x7x3",
                                                                 "mesh:5x7",
                                                                 "hypercube:64,vcs=2",
                                                                 "tree:2",
                                                                 "tree:64",
                                                                 "fat-tree:4,radix=4",
                                                                 "fat-tree:32",
                                                                 "fat-tree:64,radix=4",
                                                                 "mesh-of-trees:2x8",
                                                                 "ccc:8",
                                                                 "ccc:64",
                                                                 "wrapped-butterfly:8",
                                                                 "wrapped-butterfly:64",
                                                                 "shuffle-exchange:2",
                                                                 "shuffle-exchange:64",
                                                                 "de-bruijn:2",
                                                                 "de-bruijn:64",
                                                                 "clos:16,fail-link=0:4",
                                                                 "fat-tree:16,fail-link=0:8",
                                                                 "ring:9,fail-link=3:4"}));
  CAPTURE(fabric);
  const FabricSpec spec = settings_of(fabric).fabric;
  require_sound_routing(build_network(spec), build_netlist(spec), /*is_shortest=*/true);
}

TEST_CASE("any graph is routed soundly by shortest paths and by up-down", "[routing]") {
  const unsigned seed = GENERATE(range(0U, 60U));
  CAPTURE(seed);
  FabricSpec spec = random_graph(seed);
  const Network network = build_network(spec);
  const Netlist shortest = build_netlist(spec);
  require_sound_routing(network, shortest, /*is_shortest=*/true);

  spec.vcs = 1;
  const Netlist starved = wire_netlist(network, spec);
  CHECK(find_dependency_cycle(starved).empty() == !has_ring_of_vcs(starved));

  const Routing capped = table_routing(network, {nullptr, 1, /*most_classes=*/1});
  CHECK((capped.method == std::string{"up*/down*"}) == (shortest.routing.classes > 1));
  spec.up_down = true;
  const Netlist up_down = build_netlist(spec);
  require_sound_routing(network, up_down, /*is_shortest=*/false);
}

TEST_CASE("a failed link leaves alone the paths that do not touch it", "[routing]") {
  const auto [family, link] = GENERATE(table<std::string, Edge>({{"mesh:6x6", {0, 1}},
                                                                 {"torus:6x6", {7, 8}},
                                                                 {"hypercube:32", {3, 7}},
                                                                 {"benes:16", {0, 8}}}));
  FabricSpec spec = settings_of(family).fabric;
  const Netlist whole = build_netlist(spec);
  spec.failed_links = {link};
  const Netlist damaged = build_netlist(spec);
  const auto switches = [](const Netlist& netlist, Endpoint pair) {
    std::vector<SwitchId> path;
    for (const Hop& hop :
         Tracer{netlist}.path(pair / netlist.endpoints(), pair % netlist.endpoints())) {
      path.push_back(hop.at);
    }
    return path;
  };
  for (Endpoint pair = 0; pair < spec.endpoints * spec.endpoints; ++pair) {
    const std::vector<SwitchId> before = switches(whole, pair);
    const auto visits = [&](SwitchId at) {
      return std::count(before.begin(), before.end(), at) > 0;
    };
    REQUIRE((switches(damaged, pair) == before) == !(visits(link.from) && visits(link.to)));
  }
}

TEST_CASE("each fabric defaults to the VCs that it needs and no more", "[routing]") {
  const auto [fabric, vcs] = GENERATE(table<std::string, unsigned>(
      {{"mesh:8x8", 1}, {"hypercube:16", 1}, {"ring:4", 1}, {"ring:5", 2}, {"torus:3x8", 2}}));
  CAPTURE(fabric);
  FabricSpec spec = settings_of(fabric).fabric;
  CHECK(build_netlist(spec).vcs == vcs);
  spec.vcs = 1;
  CHECK(has_ring_of_vcs(wire_netlist(build_network(spec), spec)) == (vcs > 1));
  if (vcs > 1) CHECK_THROWS_WITH(build_netlist(spec), mentions("can deadlock"));
}

}  // namespace
}  // namespace weft::test
