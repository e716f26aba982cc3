#include <algorithm>
#include <map>
#include <numeric>
#include <random>
#include <set>

#include "support/catch.h"
#include "support/csv_reader.h"
#include "support/program.h"
#include "support/runs.h"
#include "weft/base/input_file.h"
#include "weft/tb/simulation.h"
#include "weft/topology/deadlock.h"
#include "weft/topology/route.h"

// An FNN as a fabric.
namespace weft::test {
namespace {

std::string example_fnn(const std::string& name) {
  return WEFT_SOURCE_FOLDER "/examples/fnn/" + name + ".toml";
}

Settings fnn_settings(const std::string& name, const Assignments& options = {}) {
  return read_settings(example_fnn(name), options);
}

/// A random tree of switches, and some more that close cycles.
FnnWiring tangled_wiring(unsigned seed) {
  std::mt19937 random{seed};
  FnnWiring wiring{static_cast<Endpoint>(3 + random() % 60), 3, 32, {}, false, {}};
  const auto reach = static_cast<Endpoint>(1 + random() % 4);
  for (Endpoint node = 1; node < wiring.nodes; ++node)
    wiring.switches.push_back(
        {node - 1 - static_cast<Endpoint>(random() % std::min(node, reach)), node});
  for (std::vector<Endpoint>& members : wiring.switches) {
    const auto extra = static_cast<Endpoint>(random() % wiring.nodes);
    if (random() % 8 == 0 && extra != members[0] && extra != members[1]) members.push_back(extra);
  }
  wiring.nics = 1;
  for (const auto& nics : sockets_of(wiring))
    wiring.nics = std::max(wiring.nics, static_cast<unsigned>(nics.size()));
  return wiring;
}

std::vector<NodePair> all_required(const FnnWiring& wiring) {
  std::vector<NodePair> pairs = wiring.pairs;
  for (Endpoint high = 0; wiring.is_universal && high < wiring.nodes; ++high) {
    for (Endpoint low = 0; low < high; ++low) pairs.push_back({low, high});
  }
  return pairs;
}

TEST_CASE("each required pair crosses exactly one switch, the same both ways", "[fnn]") {
  for (const auto& [name, count] : {std::pair{"eight", 28U}, {"klat2", 2145U}, {"kasy0", 1536U}}) {
    const FabricSpec spec = fnn_settings(name).fabric;
    const Netlist netlist = build_netlist(spec);
    const std::vector<NodePair> pairs = all_required(*spec.fnn);
    REQUIRE(pairs.size() == count);
    for (const NodePair& pair : pairs) {
      CAPTURE(name, pair.low, pair.high);
      const std::vector<Hop> there = Tracer{netlist}.path(pair.low, pair.high);
      const std::vector<Hop> back = Tracer{netlist}.path(pair.high, pair.low);
      REQUIRE((there.size() == 3 && back.size() == 3 && there[1].at == back[1].at));
      const std::vector<Endpoint>& members = spec.fnn->switches.at(there[1].at);
      REQUIRE(members.at(there[1].in_port) == pair.low);
      REQUIRE(members.at(there[1].out_port) == pair.high);
    }
  }
  CHECK(Simulation{fnn_settings("klat2")}.run().hops_mean == 1.0);
}

TEST_CASE("the tables share a node's partners out evenly among its NICs", "[fnn]") {
  // Every pair has all three switches, so each NIC should serve 12 / 3 partners.
  std::vector<Endpoint> all(13);
  std::iota(all.begin(), all.end(), 0);
  const Netlist netlist =
      build_netlist(FabricSpec{FnnWiring{13, 13, 3, {all, all, all}, true, {}}});
  std::map<StreamId, unsigned> partners;
  for (const Endpoint source : all) {
    for (const Endpoint sink : all)
      partners[netlist.stream_for(source, sink)] += source != sink ? 1 : 0;
  }
  REQUIRE(partners.size() == 39);
  for (const auto& [stream, count] : partners) CHECK(count == 4);

  // Two heavy pairs of one node get a NIC each, whatever the other pairs need.
  FnnWiring weighted{13, 13, 2, {all, all}, false, {{0, 1, 9}, {0, 2, 1}, {0, 3, 9}, {0, 4, 1}}};
  const Netlist sparse = build_netlist(FabricSpec{weighted});
  CHECK(sparse.stream_for(0, 1) != sparse.stream_for(0, 3));
  CHECK(sparse.stream_for(0, 2) != sparse.stream_for(0, 4));
}

TEST_CASE("an FNN's nodes send and receive on all their NICs at once", "[fnn]") {
  Settings settings{FabricSpec{FnnWiring{2, 2, 2, {{0, 1}, {0, 1}}, true, {}}}};
  settings.workload.load = 1.7;
  settings.workload.packet_lengths = {{1}};
  const RunResult result = Simulation{settings}.run();
  CHECK(result.status() == Status::Ok);
  CHECK(result.accepted_load.value() == Approx(1.7).epsilon(0.02));

  // A flow keeps to one NIC, so it gets a flit a cycle and no more.
  settings.workload.pattern = Pattern::Neighbor;
  const RunResult one_flow = Simulation{settings}.run();
  CHECK(one_flow.status() == Status::Saturated);
  CHECK(one_flow.accepted_load.value() == Approx(1));
  settings.workload.load = 2.01;
  CHECK_THROWS_WITH(Simulation{settings}, "load 2.01 is out of range; use 0 to 2");
}

TEST_CASE("relayed packets cannot deadlock, however far they go", "[fnn]") {
  for (unsigned seed = 0; seed < 150; ++seed) {
    CAPTURE(seed);
    Settings settings{FabricSpec{tangled_wiring(seed)}};
    settings.fabric.up_down = seed % 3 == 0;
    settings.fabric.depth_flits = 2;
    settings.workload.load = settings.fabric.lanes();
    settings.workload.warmup_cycles = settings.workload.measured_cycles = 100;
    settings.workload.outstanding = seed % 5 == 0 ? 3 : 0;
    Simulation simulation{settings};
    REQUIRE(find_dependency_cycle(simulation.netlist()).empty());
    const RunResult result = simulation.run();
    REQUIRE_FALSE(result.failure);
    REQUIRE(result.packets_delivered == result.packets_injected);
  }
  FnnWiring ring{200, 2, 2, {}, true, {}};
  for (Endpoint node = 0; node < ring.nodes; ++node)
    ring.switches.push_back({node, (node + 1) % ring.nodes});
  const Netlist netlist = build_netlist(FabricSpec{ring});
  CHECK(netlist.vcs == 2);
  CHECK(Tracer{netlist}.count_hops(30, 130) == 100);
}

TEST_CASE("every command takes an FNN's file", "[fnn]") {
  const Scratch scratch;
  scratch.copy_examples();
  // Node 0 has one NIC, and reaches node 3 through node 1 or 2.
  scratch.write("f.toml", "switches = [[0, 1, 2], [1, 2, 3]]\npairs = 'ring'\nload = 1.1\n");
  const json info = weft_json(scratch, "info f.toml --svg f.svg");
  CHECK(json{info["switches"], info["nics"], info["links"], info["degree"], info["diameter"],
             info["link_failures_to_disconnect"],
             info["deadlock_free"]} == json{2, 2, 6, 3, 2, 1, true});
  CHECK(weft_json(scratch, "route f.toml 0 2")["hops"].size() == 1);
  CHECK(weft_json(scratch, "route f.toml 0 3")["hops"].size() == 2);
  CHECK(weft_json(scratch, "route f.toml 0 3 --fail-link 0:3")["nics"][1] ==
        json{{"node", 2}, {"nic", 1}});

  const json run =
      weft_json(scratch, "run f.toml --send 0:3 --send 3:3@20 --vcd f.vcd --html f.html");
  CHECK(run["hops_mean"] == 1.5);
  CHECK(run["latency"]["max"] == 8);
  CHECK_THAT(read_file(scratch / "f.vcd"),
             mentions("module sink3_lane1 ") && mentions("module node2 "));

  scratch.write("all.toml", "switches = [[0, 1], [0, 1]]\n");
  const json curves =
      weft_json(scratch, "sweep all.toml crossbar:2 --load 0.5,1.5 --seeds 2")["curves"];
  CHECK(curves[0]["saturation_load"] > 1.4);
  CHECK(curves[0]["points"].size() == 2);
  CHECK(curves[1]["points"].size() == 1);
  CHECK(weft_json(
            scratch,
            "run all.toml --engine systemc --design beat_crossbar.sv --load 1.2")["accepted_load"] >
        1.1);
}

TEST_CASE("the routing tables lead each packet to its destination by real cables", "[fnn]") {
  const Scratch scratch;
  weft_json(scratch, "fnn check " + example_fnn("kasy0") + " --routes r.csv --cables c.csv");
  std::set<std::vector<std::string>> cables;
  for (CsvRow& row : read_csv(scratch / "c.csv")) {
    cables.insert({row["node"], row["switch"], row["nic"]});
    cables.insert({row["node"], row["switch"]});
  }
  const Netlist netlist = build_netlist(fnn_settings("kasy0").fabric);
  std::map<std::pair<int, int>, int> next;
  for (CsvRow& row : read_csv(scratch / "r.csv")) {
    REQUIRE(cables.count({row["node"], row["switch"], row["nic"]}) == 1);
    REQUIRE(cables.count({row["next_node"], row["switch"]}) == 1);
    const std::pair pair{std::stoi(row["node"]), std::stoi(row["destination"])};
    REQUIRE(netlist.stream_for(pair.first, pair.second) / 128 == std::stoul(row["nic"]));
    next[pair] = std::stoi(row["next_node"]);
  }
  REQUIRE(next.size() == 128 * std::size_t{127});
  for (const auto& [pair, first] : next) {
    int at = first;
    for (int relays = 0; at != pair.second && relays < 3; ++relays) at = next.at({at, pair.second});
    REQUIRE(at == pair.second);
  }

  scratch.write("apart.toml", "listed-pairs = [[0, 2], [3, 4]]\nswitches = [[3, 4], [0, 1, 2]]");
  weft_json(scratch, "fnn check apart.toml --routes r.csv");
  CHECK(read_file(scratch / "r.csv") ==
        "node,destination,nic,switch,next_node\n0,2,0,1,2\n2,0,0,1,0\n3,4,0,0,4\n4,3,0,0,3\n");
}

TEST_CASE("a wiring that cannot be a fabric is refused with its place", "[fnn]") {
  const Scratch scratch;
  const auto refusal_of = [&](const std::string& text) {
    scratch.write("f.toml", text);
    return refusal(scratch, "run f.toml");
  };
  CHECK_THAT(refusal_of("ports = 2\nswitches = [\n[0, 1],\n[0, 1, 2]]"), StartsWith("f.toml:4: "));
  CHECK_THAT(refusal_of("switches = [[0, 1], [2, 3]]"),
             mentions("source 2 is cut off from sink 0"));
  CHECK_THAT(refusal_of("nodes = 3\nswitches = [[0, 1]]"), mentions("is cut off"));
  CHECK_THAT(refusal_of("fabric = 'omega:8'\nnics = 2"),
             StartsWith("f.toml:2: nics is for an FNN"));
}

}  // namespace
}  // namespace weft::test
