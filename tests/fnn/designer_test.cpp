#include "weft/fnn/check.h"
#include "weft/fnn/design.h"

#include <algorithm>
#include <atomic>
#include <set>

#include "support/catch.h"
#include "weft/fnn/search/bounds.h"
#include "weft/fnn/search/breeding.h"
#include "weft/fnn/search/exhaustive.h"
#include "weft/fnn/search/planes.h"

namespace weft::test {
namespace {

using fnn::Switches;

FnnRequest request_for(Endpoint nodes, unsigned ports, std::optional<unsigned> nics,
                       PairSpec pairs = {}) {
  FnnRequest request{nodes, ports, nics, {}, std::move(pairs), 1, 0.05, {}};
  return request;
}

std::size_t switches_shared(const Switches& switches, Endpoint one, Endpoint other) {
  return std::count_if(switches.begin(), switches.end(), [&](const std::vector<Endpoint>& on) {
    return std::count(on.begin(), on.end(), one) == 1 &&
           std::count(on.begin(), on.end(), other) == 1;
  });
}

bool is_one_network(const FnnWiring& wiring) {
  std::set<Endpoint> reached{0};
  for (std::size_t round = 0; round < wiring.switches.size(); ++round) {
    for (const std::vector<Endpoint>& on : wiring.switches) {
      if (std::any_of(on.begin(), on.end(), [&](Endpoint node) { return reached.count(node); }))
        reached.insert(on.begin(), on.end());
    }
  }
  return reached.size() == wiring.nodes;
}

/// Designs, and checks the result by brute force.
FnnWiring designed(const FnnRequest& request) {
  const FnnDesign design = design_fnn(request);
  INFO(design.reason);
  REQUIRE(design.status == FnnStatus::Found);
  const FnnWiring& wiring = design.wiring;
  CHECK(find_wiring_faults(wiring).empty());
  CHECK(wiring.switches.size() >= design.switch_bound);
  const fnn::PairGraph required = fnn::graph_of(wiring);
  CHECK(std::all_of(required.pairs().begin(), required.pairs().end(), [&](const NodePair& pair) {
    return switches_shared(wiring.switches, pair.low, pair.high) > 0;
  }));
  return wiring;
}

std::vector<NodePair> random_pairs(Random& random, Endpoint nodes, double density) {
  std::vector<NodePair> pairs{{0, 1}};
  for (Endpoint high = 2; high < nodes; ++high) {
    for (Endpoint low = 0; low < high; ++low) {
      if (random.chance(density)) pairs.push_back({low, high, random.fraction()});
    }
  }
  return pairs;
}

TEST_CASE("the known optima are found, and proved", "[fnn]") {
  const auto [nodes, ports, nics, switches] =
      GENERATE(table<Endpoint, unsigned, unsigned, std::size_t>({{2, 2, 1, 1},
                                                                 {8, 4, 3, 6},
                                                                 {7, 3, 3, 7},
                                                                 {13, 4, 4, 13},
                                                                 {64, 8, 9, 72},
                                                                 {7, 4, 3, 5},
                                                                 {9, 4, 4, 8},
                                                                 {66, 31, 3, 7},
                                                                 {124, 24, 6, 31}}));
  CAPTURE(nodes, ports);
  CHECK(designed(request_for(nodes, ports, nics)).switches.size() == switches);
  const FnnDesign fewest = design_fnn(request_for(nodes, ports, std::nullopt));
  CHECK(std::pair{fewest.wiring.nics, fewest.wiring.switches.size()} == std::pair{nics, switches});
  CHECK(std::pair{fewest.nic_bound, fewest.switch_bound} == std::pair{nics, switches});
}

TEST_CASE("KASY0's pairs take 14 switches", "[fnn]") {
  const PairSpec pairs{{"ring", "lines:16x8", "lines:8x4x4", "bitrev", "hypercube"}, {}};
  CHECK(designed(request_for(128, 23, 3, pairs)).switches.size() <= 14);
}

TEST_CASE("what is impossible is said to be, with the reason", "[fnn]") {
  const auto reason = [](const FnnRequest& request) {
    const FnnDesign design = design_fnn(request);
    CHECK(design.status == FnnStatus::Impossible);
    CHECK(design.wiring.switches.empty());
    return design.reason;
  };
  CHECK_THAT(reason(request_for(8, 4, 2)), mentions("has 7 partners") && mentions("at most 6"));
  CHECK_THAT(reason(request_for(128, 24, 3)), mentions("at most 69"));
  CHECK_THAT(reason(request_for(7, 4, 2)), mentions("14 cables"));
  CHECK_THAT(reason(request_for(9, 4, 3)), mentions("exhaustive"));
  CHECK_THAT(reason(request_for(100, 16, 7)), mentions("17 or more"));
  CHECK_THAT(reason(request_for(9, 4, 1, {{"ring"}, {}})), mentions("all be on one switch"));
  FnnRequest few = request_for(9, 4, 4);
  few.switches = 6;
  CHECK_THAT(reason(few), mentions("at least 7"));
  few.switches = 7;
  CHECK_THAT(reason(few), mentions("exhaustive"));
}

TEST_CASE("what has no proof is only not found", "[fnn]") {
  // This would be a projective plane of order 6. There is none, but no count shows it.
  const FnnDesign design = design_fnn(request_for(43, 7, 7));
  CHECK(design.status == FnnStatus::NotFound);
  CHECK(design.wiring.switches.empty());
}

TEST_CASE("the exhaustive search gives the known covering numbers", "[fnn]") {
  const auto [nodes, ports, switches] =
      GENERATE(table<Endpoint, unsigned, std::size_t>({{5, 2, 10},
                                                       {4, 3, 3},
                                                       {5, 3, 4},
                                                       {6, 3, 6},
                                                       {8, 3, 11},
                                                       {9, 3, 12},
                                                       {6, 4, 3},
                                                       {10, 4, 9},
                                                       {9, 5, 5}}));
  CAPTURE(nodes, ports);
  const fnn::PairGraph graph = fnn::graph_of({nodes, ports, nodes, {}, true, {}});
  CHECK(fnn::try_every_wiring({graph, ports, nodes}, switches - 1).is_impossible);
  CHECK(fnn::try_every_wiring({graph, ports, nodes}, switches).wiring);
}

TEST_CASE("no argument rules out a wiring that exists", "[fnn]") {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    CAPTURE(seed);
    Random random{seed, 0};
    const Endpoint nodes = 3 + random.below(6);
    const unsigned ports = 2 + random.below(nodes - 1);
    // The pairs are those that a random wiring happens to cover.
    Switches switches(1 + random.below(7));
    for (std::vector<Endpoint>& members : switches) {
      std::set<Endpoint> chosen;
      while (chosen.size() < ports) chosen.insert(random.below(nodes));
      members.assign(chosen.begin(), chosen.end());
    }
    std::vector<NodePair> pairs = random_pairs(random, nodes, 1);
    const auto is_apart = [&](const NodePair& pair) {
      return switches_shared(switches, pair.low, pair.high) == 0;
    };
    pairs.erase(std::remove_if(pairs.begin(), pairs.end(), is_apart), pairs.end());
    const fnn::PairGraph graph{nodes, pairs};
    const fnn::Problem problem{graph, ports, fnn::nics_used(switches, nodes)};
    CHECK_FALSE(fnn::why_too_few_nics(problem));
    CHECK(fnn::switch_bound(problem) <= switches.size());
    CHECK_FALSE(fnn::try_every_wiring(problem, switches.size()).is_impossible);
  }
}

TEST_CASE("two points of a plane are on exactly one line", "[fnn]") {
  const unsigned order = GENERATE(2U, 3U, 4U, 8U, 9U);
  const Endpoint points = order * order + order + 1;
  Random random{1, 0};
  const Switches lines = fnn::plane_wiring({order, order + 1}, points, order + 1, random);
  CHECK(lines.size() == points);
  std::set<std::size_t> counts;
  for (const NodePair& pair : random_pairs(random, points, 1))
    counts.insert(switches_shared(lines, pair.low, pair.high));
  CHECK(counts == std::set<std::size_t>{1});
}

TEST_CASE("a child has switches of both its parents", "[fnn]") {
  const fnn::PairGraph graph = fnn::graph_of({9, 3, 4, {}, true, {}});
  const Switches rows{{0, 1, 2}, {3, 4, 5}, {6, 7, 8}};
  const Switches columns{{0, 3, 6}, {1, 4, 7}, {2, 5, 8}};
  Random random{1, 0};
  const Switches child = fnn::cross({graph, 3, 4}, rows, columns, 4, random).switches();
  const auto taken_from = [&](const Switches& parent) {
    return std::count_if(parent.begin(), parent.end(), [&](const auto& gene) {
      return std::count(child.begin(), child.end(), gene);
    });
  };
  CHECK(taken_from(rows) * taken_from(columns) > 0);
  CHECK(taken_from(rows) + taken_from(columns) == 4);
}

TEST_CASE("random pairs are covered by one network", "[fnn]") {
  for (std::uint64_t seed = 0; seed < 15; ++seed) {
    CAPTURE(seed);
    Random random{seed, 1};
    const Endpoint nodes = 4 + random.below(50);
    const PairSpec pairs{{}, random_pairs(random, nodes, 4 * random.fraction() / nodes)};
    CHECK(is_one_network(designed(request_for(nodes, 2 + random.below(8), std::nullopt, pairs))));
  }
}

TEST_CASE("a fixed count of switches cables every node, and is spread evenly", "[fnn]") {
  FnnRequest pieces = request_for(16, 4, {}, {{"bitrev"}, {}});
  pieces.switches = 4;
  const FnnWiring apart = design_fnn(pieces).wiring;
  CHECK(apart.nics == 1);
  CHECK(fnn::nics_used(apart.switches, 16) == 1);
  CHECK(check_fnn(apart).cables == 16);
  pieces.switches = 3;
  CHECK_THAT(design_fnn(pieces).reason, mentions("each of 16 nodes needs a port"));

  FnnRequest fano = request_for(7, 4, 3);
  fano.switches = 7;
  const Switches lines = designed(fano).switches;
  CHECK(std::count_if(lines.begin(), lines.end(), [](auto& on) { return on.size() == 3; }) == 7);
}

TEST_CASE("separate groups are joined with the fewest switches, if they can be", "[fnn]") {
  // A tree of switches of 4 ports holds 3 nodes for each switch, and one more.
  const FnnWiring joined = designed(request_for(64, 4, 2, {{"bitrev"}, {}}));
  CHECK(is_one_network(joined));
  CHECK(joined.switches.size() == 21);
  CHECK(designed(request_for(8, 8, 1, {{"bitrev"}, {}})).switches.size() == 1);

  const FnnWiring apart = designed(request_for(16, 4, 1, {{"bitrev"}, {}}));
  CHECK_FALSE(is_one_network(apart));
  for (const std::vector<SwitchSocket>& sockets : sockets_of(apart)) CHECK(sockets.size() == 1);
}

TEST_CASE("spare ports go to the heavy pairs, and otherwise evenly", "[fnn]") {
  // Three switches are a ring's least, and the fourth has room for one pair.
  for (const NodePair heavy : {NodePair{0, 1, 9}, NodePair{0, 2, 9}, NodePair{1, 2, 9}}) {
    FnnRequest request = request_for(3, 2, 4, {{"ring"}, {heavy}});
    request.switches = 4;
    CHECK(switches_shared(designed(request).switches, heavy.low, heavy.high) == 2);
  }
  FnnRequest request = request_for(4, 2, 9);
  request.switches = 12;
  const Switches doubled = designed(request).switches;
  for (Endpoint node = 1; node < 4; ++node) CHECK(switches_shared(doubled, 0, node) == 2);
}

TEST_CASE("a seed gives one wiring on any number of threads", "[fnn]") {
  FnnRequest request = request_for(40, 7, 9);
  const Switches first = designed(request).switches;
  request.jobs = 1;
  CHECK(designed(request).switches == first);
  request.seed = 2;
  CHECK(designed(request).switches != first);
}

TEST_CASE("an interrupted search keeps its best wiring", "[fnn]") {
  FnnRequest request = request_for(256, 12, 4, {{"hypercube", "torus:16x16"}, {}});
  request.effort = 1e6;
  std::atomic<std::size_t> best = 0;
  const FnnDesign design = design_fnn(
      request,
      {[&](unsigned, std::size_t switches) { best = switches; }, [&] { return best > 0; }});
  CHECK(design.status == FnnStatus::Found);
  CHECK(design.ending == FnnEnding::Interrupted);
  CHECK(design.wiring.switches.size() == best);
}

}  // namespace
}  // namespace weft::test
