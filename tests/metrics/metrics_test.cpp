#include "weft/metrics/metrics.h"

#include <algorithm>
#include <bitset>
#include <map>
#include <numeric>

#include "support/catch.h"
#include "weft/metrics/bisection.h"
#include "weft/metrics/channel_load.h"
#include "weft/metrics/drawing.h"
#include "weft/topology/route.h"

namespace weft {
namespace {

using Sides = std::vector<std::uint64_t>;

Metrics measure_routed(const FabricSpec& spec) {
  const Network network = build_network(spec);
  const Netlist netlist = wire_netlist(network, spec);
  return measure(network, &netlist);
}

template <class Destination>
TrafficMatrix traffic_of(Endpoint endpoints, Destination destination) {
  TrafficMatrix traffic;
  for (Endpoint source = 0; source < endpoints; ++source) {
    traffic.permutation.push_back(destination(source));
  }
  return traffic;
}

std::size_t count_of(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// Connected if directions are ignored. Some have one-way links, and some their own endpoints.
CustomGraph random_graph(Random& random) {
  const SwitchId switches = 2 + random.below(10);
  const double density = random.fraction();
  const double one_way = random.chance(0.5) ? 0 : random.fraction();
  CustomGraph graph;
  for (SwitchId at = 1; at < switches; ++at) {
    const SwitchId parent = random.below(at);
    for (SwitchId other = 0; other < at; ++other) {
      if (other != parent && !random.chance(density)) continue;
      graph.edges.push_back({at, other, !random.chance(one_way)});
      if (random.chance(0.5)) std::swap(graph.edges.back().from, graph.edges.back().to);
    }
  }
  graph.endpoints.resize(random.chance(0.5) ? 0 : 2 + random.below(switches));
  for (SwitchId& at : graph.endpoints) at = random.below(switches);
  return graph;
}

constexpr std::uint32_t endless = 1000;

/// From every source to every sink, by Floyd and Warshall.
std::vector<std::uint32_t> all_distances(const Network& network) {
  std::vector apart(network.switches, std::vector(network.switches, endless));
  for (SwitchId at = 0; at < network.switches; ++at) apart[at][at] = 0;
  for (const Arc& arc : network.arcs) apart[arc.from.at][arc.to.at] = 1;
  for (SwitchId via = 0; via < network.switches; ++via) {
    for (auto& from : apart) {
      for (SwitchId to = 0; to < network.switches; ++to) {
        from[to] = std::min(from[to], from[via] + apart[via][to]);
      }
    }
  }
  std::vector<std::uint32_t> distances;
  for (const SwitchPort entry : network.entries) {
    for (const SwitchPort exit : network.exits) distances.push_back(apart[entry.at][exit.at]);
  }
  return distances;
}

struct Cuts {
  std::uint64_t bisection = endless;
  std::uint32_t failures = endless;
};

Cuts try_every_cut(const Network& network, const std::vector<Edge>& edges) {
  Cuts least;
  for (unsigned set = 0; set < 1U << network.switches; ++set) {
    const std::bitset<16> has{set};
    if (has.count() == network.switches / 2) {
      const auto is_cut = [&](const Edge& edge) { return has[edge.from] != has[edge.to]; };
      least.bisection = std::min<std::uint64_t>(least.bisection,
                                                std::count_if(edges.begin(), edges.end(), is_cut));
    }
    const auto is_inside = [&](SwitchPort port) { return has[port.at]; };
    if (std::none_of(network.entries.begin(), network.entries.end(), is_inside)) continue;
    if (std::all_of(network.exits.begin(), network.exits.end(), is_inside)) continue;
    std::uint32_t leaving = 0;
    for (const Arc& arc : network.arcs) leaving += is_inside(arc.from) && !is_inside(arc.to);
    least.failures = std::min(least.failures, leaving);
  }
  return least;
}

TEST_CASE("small fabrics have their known metrics, all proven", "[metrics]") {
  struct Row {
    const char* family;
    Sides sides;
    std::uint32_t switches, links, degree, diameter, bisection, failures;
  };
  const Row row = GENERATE(values<Row>({
      {"linear", {8}, 8, 7, 2, 7, 1, 1},
      {"ring", {8}, 8, 8, 2, 4, 2, 2},
      {"mesh", {3, 3}, 9, 12, 4, 4, 4, 2},
      {"mesh", {8, 8}, 64, 112, 4, 14, 8, 2},
      {"torus", {3, 3}, 9, 18, 4, 2, 8, 4},
      {"torus", {4, 4}, 16, 32, 4, 4, 8, 4},
      {"hypercube", {16}, 16, 32, 4, 4, 8, 4},
      {"butterfly", {8}, 32, 48, 4, 3, 8, 1},
      {"wrapped-butterfly", {24}, 24, 48, 4, 4, 8, 4},
      {"ccc", {24}, 24, 36, 3, 6, 4, 3},
      {"shuffle-exchange", {16}, 16, 21, 3, 7, 3, 1},
      {"de-bruijn", {16}, 16, 29, 4, 4, 6, 2},
      {"mesh-of-trees", {4, 4}, 40, 48, 3, 8, 4, 2},
      {"clos", {16}, 12, 32, 8, 2, 16, 4},
      {"crossbar", {8}, 1, 0, 0, 0, 0, endless},
  }));
  const FabricSpec spec{row.family, row.sides};
  INFO(name_of(spec));
  for (const Metrics& metrics : {measure_routed(spec), measure(build_network(spec), nullptr)}) {
    CHECK(metrics.endpoints == spec.endpoints);
    CHECK(metrics.switches == row.switches);
    CHECK(metrics.links == row.links);
    CHECK(metrics.degree == row.degree);
    CHECK(metrics.diameter == row.diameter);
    CHECK(metrics.bisection.lower == row.bisection);
    CHECK(metrics.bisection.upper == row.bisection);
    CHECK(metrics.link_failures_to_disconnect.value_or(endless) == row.failures);
    CHECK(metrics.distances_are_exact);
    CHECK(metrics.connectivity_is_exact);
  }
}

TEST_CASE("random graphs measure as they do by brute force", "[metrics]") {
  for (std::uint64_t seed = 0; seed < 600; ++seed) {
    CAPTURE(seed);
    Random random{seed, 0};
    const FabricSpec spec{random_graph(random)};
    Network network = build_network(spec);
    const bool moves_sinks = seed % 4 == 0;  // away from their sources, as in a network of stages
    if (moves_sinks) {
      for (SwitchPort& exit : network.exits) exit.at = random.below(network.switches);
    }
    const std::vector<std::uint32_t> distances = all_distances(network);
    const std::uint32_t diameter = *std::max_element(distances.begin(), distances.end());
    if (diameter == endless) {
      CHECK_THROWS_AS(measure(network, nullptr), InputError);
      continue;
    }
    const Metrics metrics = moves_sinks ? measure(network, nullptr) : measure_routed(spec);
    const Cuts cuts = try_every_cut(network, spec.graph.edges);
    CHECK(metrics.links == spec.graph.edges.size());
    CHECK(metrics.diameter == diameter);
    CHECK(metrics.mean_distance * static_cast<double>(distances.size()) ==
          Approx(std::accumulate(distances.begin(), distances.end(), 0.0)));
    CHECK(metrics.bisection.lower == cuts.bisection);
    CHECK(metrics.bisection.upper == cuts.bisection);
    CHECK(metrics.link_failures_to_disconnect.value_or(endless) == cuts.failures);

    // Alone, so that neither can hide behind a good first guess.
    const SwitchGraph graph{network};
    CHECK(bound_by_shortest_paths(graph) <= cuts.bisection);
    CHECK(search_bisections(graph, {0, endless}).lower == cuts.bisection);
  }
}

TEST_CASE("the routing proves the bisection of a mesh too large to search", "[metrics]") {
  const FabricSpec spec{"mesh", Sides{16, 16}};
  CHECK(measure(build_network(spec), nullptr).bisection.lower < 16);
  const Bounds bisection = measure_routed(spec).bisection;
  CHECK(bisection.lower == 16);
  CHECK(bisection.upper == 16);
}

TEST_CASE("failed links cut off a named pair, or leave a switch adrift", "[metrics]") {
  FabricSpec line{"linear", 4};
  line.failed_links = {{1, 2}};
  CHECK_THROWS_WITH(measure(build_network(line), nullptr),
                    mentions("endpoint 0 cannot reach endpoint 2"));

  FabricSpec path{CustomGraph{{{0, 1}, {1, 2}, {2, 3}}, {0, 1}}};
  path.failed_links = {{1, 2}};
  const Metrics metrics = measure(build_network(path), nullptr);
  CHECK(metrics.bisection.lower == 0);
  CHECK(metrics.bisection.upper == 0);
  CHECK(metrics.link_failures_to_disconnect == 1U);
}

TEST_CASE("a large fabric is sampled, says so, and keeps true bounds", "[metrics]") {
  const FabricSpec spec{"mesh", Sides{128, 128}};
  const Network network = build_network(spec);
  const Netlist netlist = wire_netlist(network, spec);
  const Metrics metrics = measure(network, &netlist);
  CHECK_FALSE(metrics.distances_are_exact);
  CHECK(metrics.diameter == 254);
  CHECK(metrics.mean_distance == Approx(2 * (128 - 1.0 / 128) / 3).epsilon(0.02));
  CHECK(metrics.bisection.lower <= 128);
  CHECK(metrics.bisection.upper == 128);
  const ChannelLoad load = channel_load(netlist, {});
  CHECK_FALSE(load.is_exact);
  CHECK(load.busiest == Approx(32).epsilon(0.1));
}

TEST_CASE("channel loads are the known ones", "[metrics]") {
  const std::vector<TrafficMatrix> patterns{
      {},
      traffic_of(64, [](Endpoint at) { return at % 8 * 8 + at / 8; }),  // transpose
      traffic_of(64, [](Endpoint at) { return reverse_bits(at, 6); }),
      traffic_of(64, [](Endpoint at) { return 63 - at; }),
      traffic_of(64, [](Endpoint at) { return (at / 8 + 3) % 8 * 8 + (at + 3) % 8; }),  // tornado
  };
  const auto check = [&](const FabricSpec& spec, const std::vector<double>& loads) {
    const Netlist netlist = build_netlist(spec);
    for (std::size_t pattern = 0; pattern < loads.size(); ++pattern) {
      CAPTURE(name_of(spec), pattern);
      const ChannelLoad load = channel_load(netlist, patterns[pattern]);
      CHECK(load.busiest == Approx(loads[pattern]));
      CHECK(load.is_exact);
    }
  };
  check({"mesh", Sides{8, 8}}, {2, 7, 7, 4, 3});
  check({"torus", Sides{8, 8}}, {1, 4, 4, 2, 3});
  check({"omega", 64}, {1, 8, 8, 1});
  check({"crossbar", 64}, {1, 1});
  check({"bus", 64}, {64, 64});
}

TEST_CASE("channel load with a hotspot equals the sum over every path", "[metrics]") {
  FabricSpec spec = GENERATE(FabricSpec{"ccc", 24}, FabricSpec{"benes", 8}, FabricSpec{"tree", 16},
                             FabricSpec{"torus", Sides{7, 3}}, FabricSpec{"linear", 2});
  const double fraction = GENERATE(0.0, 0.05, 1.0);
  CAPTURE(name_of(spec), fraction);
  spec.link_stages = 1;
  const Netlist netlist = build_netlist(spec);
  std::map<std::pair<SwitchId, Port>, double> loads;
  double busiest = 1;
  for (Endpoint source = 0; source < spec.endpoints; ++source) {
    for (Endpoint sink = 0; sink < spec.endpoints; ++sink) {
      const double rate = (1 - fraction) / spec.endpoints + (sink == 1 ? fraction : 0);
      for (const Hop& hop : Tracer{netlist}.path(source, sink)) {
        busiest = std::max(busiest, loads[{hop.at, hop.out_port}] += rate);
      }
    }
  }
  CHECK(channel_load(netlist, {{}, 1, fraction}).busiest == Approx(busiest));
}

TEST_CASE("traffic that does not fit the fabric is refused", "[metrics]") {
  const Netlist netlist = build_netlist(FabricSpec{"linear", 2});
  CHECK_THROWS_AS(channel_load(netlist, {{}, 2, 1}), InputError);
  CHECK_THROWS_AS(channel_load(netlist, {{}, 0, 1.5}), InputError);
  CHECK_THROWS_AS(channel_load(netlist, {{0}}), InputError);
  CHECK_THROWS_AS(channel_load(netlist, {{0, 2}}), InputError);
}

TEST_CASE("drawings show each link once, and arrows only on one-way links", "[metrics]") {
  const Network torus = build_network({"torus", Sides{4, 4}});
  CHECK(count_of(draw_dot(torus, ""), " -> ") == 32 + 16);
  CHECK(count_of(draw_dot(torus, ""), "dir=none") == 32 + 16);
  CHECK(count_of(draw_dot(torus, ""), "!\"") == 16 + 16);
  CHECK(count_of(draw_svg(torus, ""), " Q") == 32 + 16);
  CHECK(count_of(draw_svg(torus, ""), "marker-end") == 0);

  const Network omega = build_network({"omega", 8});
  CHECK(count_of(draw_dot(omega, ""), " -> ") == 16 + 2 * 8);
  CHECK(count_of(draw_dot(omega, ""), "dir=none") == 0);
  CHECK(count_of(draw_svg(omega, ""), "marker-end") == 16 + 2 * 8);
}

TEST_CASE("a drawing's title stays text, and its size is bounded", "[metrics]") {
  const Network ring = build_network({"ring", 3});
  CHECK_THAT(draw_svg(ring, "<b>&\x01"), mentions("&lt;b&gt;&amp; <") && !mentions("<b>"));
  CHECK_THAT(draw_dot(ring, R"(a"b\)"), mentions(R"(label="a\"b\\")"));
  CHECK_THROWS_WITH(draw_svg(build_network({"ring", 3000}), ""), mentions("2048 switches"));
  CHECK_THROWS_WITH(draw_dot(build_network({"complete", 200}), ""), mentions("8192 links"));
}

}  // namespace
}  // namespace weft
