#include <map>

#include "support/catch.h"
#include "support/runs.h"
#include "weft/afn/opcodes.h"
#include "weft/base/text.h"
#include "weft/tb/afn/afn_bench.h"

// What an AFN computes, and when.
namespace weft::test {
namespace {

using Words = std::vector<std::uint64_t>;

Opcode opcode_named(const std::string& name) {
  return find_named("operation", name, opcode_names()).value;
}

/// Runs until nothing more can happen. By node: the cycle in which it read its result.
std::map<Endpoint, Cycle> settle(AfnBench& bench) {
  std::map<Endpoint, Cycle> cycles;
  while (!bench.is_idle()) {
    const Cycle now = bench.now();
    for (const Endpoint node : bench.run_cycle()) cycles[node] = now;
  }
  return cycles;
}

Words aggregate_on(AfnBench& bench, const std::string& name, const Words& data,
                   const Words& arguments = {0, 0, 0, 0}) {
  for (Endpoint node = 0; node < data.size(); ++node)
    bench.call(node, {opcode_named(name), data[node], static_cast<Endpoint>(arguments[node])});
  Words results;
  for (const auto& [node, cycle] : settle(bench)) {
    REQUIRE_FALSE(bench.scoreboard().result_of(node).error);
    results.push_back(bench.scoreboard().result_of(node).value);
  }
  return results;
}

TEST_CASE("each operation gives the values worked out by hand", "[afn]") {
  AfnBench bench{settings_of(GENERATE("afn:4,width=16", "afn:4,width=16,fan-in=3",
                                      "afn:4,width=16,fan-in=2 --engine rtl"))};
  const auto at_all = [](std::uint64_t value) { return Words(4, value); };
  const Words x{5, 3, 9, 3};
  for (const auto& [function, value] : {std::pair{"add", 20},
                                        {"mul", 405},
                                        {"min", 3},
                                        {"max", 9},
                                        {"and", 1},
                                        {"or", 15},
                                        {"xor", 12}})
    CHECK(aggregate_on(bench, std::string{"reduce-"} + function, x) == at_all(value));
  CHECK(aggregate_on(bench, "scan-add", x) == Words{5, 8, 17, 20});
  CHECK(aggregate_on(bench, "exscan-add", x) == Words{0, 5, 8, 17});
  CHECK(aggregate_on(bench, "exscan-mul", x) == Words{1, 5, 15, 135});
  CHECK(aggregate_on(bench, "exscan-min", x) == Words{0x7fff, 5, 3, 3});
  CHECK(aggregate_on(bench, "multicast", x, at_all(2)) == at_all(9));
  CHECK(aggregate_on(bench, "put-get", x, {2, 0, 3, 1}) == Words{9, 5, 3, 3});
  CHECK(aggregate_on(bench, "vote-for", {1, 1, 3, 0}) == Words{8, 3, 0, 4});
  for (const auto& [vote, value] :
       {std::pair{"any", 1}, {"all", 0}, {"count", 2}, {"first", 0}, {"vector", 0b0101}})
    CHECK(aggregate_on(bench, vote, {1, 0, 1, 0}) == at_all(value));
  CHECK(aggregate_on(bench, "first", {0, 0, 7, 1}) == at_all(2));
  CHECK(aggregate_on(bench, "first", at_all(0)) == at_all(0xffff));

  const Words mixed{2, 0xffff, 0x8000, 0x7000};
  CHECK(aggregate_on(bench, "reduce-min", mixed) == at_all(0x8000));
  CHECK(aggregate_on(bench, "reduce-max", mixed) == at_all(0x7000));
  CHECK(aggregate_on(bench, "reduce-minu", mixed) == at_all(2));
  CHECK(aggregate_on(bench, "reduce-maxu", mixed) == at_all(0xffff));
  CHECK(aggregate_on(bench, "reduce-add", mixed) == at_all(0xf001));
}

TEST_CASE("each operation takes the cycles that its formula gives", "[afn]") {
  const auto [nodes, fan_in, levels] = GENERATE(table<Endpoint, unsigned, Cycle>(
      {{2, 2, 1}, {5, 2, 3}, {16, 4, 2}, {17, 4, 3}, {100, 7, 3}, {64, 64, 1}, {1024, 2, 10}}));
  AfnBench bench{settings_of("afn:" + std::to_string(nodes) + ",fan-in=" + std::to_string(fan_in))};
  for (const auto& [name, opcode] : opcode_names()) {
    if (opcode == Opcode::Eureka) continue;
    CAPTURE(nodes, name);
    for (Endpoint node = 1; node < nodes; ++node) bench.call(node, {opcode, 1, 1});
    REQUIRE(settle(bench).empty());
    const Cycle last_call = bench.now();
    bench.call(0, {opcode, 1, 1});
    const bool is_mask = name == "vector" || name == "vote-for";
    const Cycle first_beat = is_mask || name == "put-get" ? 4 * levels + nodes + 2 : 2 * levels + 2;
    const Cycle more_beats = is_mask ? (nodes - 1) / 32 : 0;
    const std::map<Endpoint, Cycle> cycles = settle(bench);
    REQUIRE(cycles.size() == nodes);
    REQUIRE(std::all_of(cycles.begin(), cycles.end(), [&](const auto& read) {
      return read.second == last_call + first_beat + more_beats;
    }));
    REQUIRE(bench.tree().latency_cycles(opcode) == first_beat);
  }
}

TEST_CASE("a eureka waits for nobody, and stays within its group", "[afn]") {
  AfnBench bench{settings_of("afn:16 --group 0-9 --group 10-15")};
  bench.call(1, {Opcode::Barrier});
  bench.call(3, {Opcode::Eureka, 1});
  bench.run_cycle();
  CHECK(bench.run_cycle() == NodeSet{3});
  while (bench.now() < 2 * 2 + 2) {
    CHECK_FALSE(bench.has_eureka(9));
    bench.run_cycle();
  }
  for (Endpoint node = 0; node < 16; ++node) CHECK(bench.has_eureka(node) == (node < 10));
  for (const std::uint64_t seen : {1, 0}) {
    bench.call(9, {Opcode::Eureka, 0});
    settle(bench);
    CHECK(bench.scoreboard().result_of(9).value == seen);
  }
}

TEST_CASE("a group never waits for the members of another", "[afn]") {
  AfnBench bench{settings_of("afn:16 --group 0x1111 --group 0x2222 --group 0xc000")};
  for (const Endpoint node : {0, 4, 8}) bench.call(node, {Opcode::Barrier});
  for (int round = 0; round < 3; ++round) {
    settle(bench);
    const Cycle start = bench.now();
    for (const Endpoint node : {1, 5, 9, 13}) bench.call(node, {reduction(Combine::Add), node});
    CHECK(settle(bench) == std::map<Endpoint, Cycle>{
                               {1, start + 6}, {5, start + 6}, {9, start + 6}, {13, start + 6}});
    CHECK(bench.scoreboard().result_of(5).value == 28);
  }
  CHECK(bench.scoreboard().describe_wait(0) ==
        "nodes 0, 4, 8 wait at barrier since cycle 0 for node 12");
  bench.call(2, {Opcode::Barrier});
  settle(bench);
  CHECK(bench.scoreboard().result_of(2).error);
}

TEST_CASE("a fast node cannot disturb a slow node's result", "[afn]") {
  AfnBench bench{settings_of("afn:3,fan-in=2")};
  const Opcode first = GENERATE(reduction(Combine::Or), Opcode::Vector);
  bench.result_ready().set(2, false);
  for (const Endpoint node : {0, 1, 2}) bench.call(node, {first, 1U << node});
  for (int cycle = 0; cycle < 100; ++cycle) {
    const NodeSet done = bench.run_cycle();
    for (const Endpoint node : done) bench.call(node, {inclusive_scan(Combine::Add), 100});
  }
  bench.result_ready().set(2, true);
  CHECK(bench.run_cycle() == NodeSet{2});
  CHECK(bench.scoreboard().result_of(2).value == 7);
  bench.call(2, {inclusive_scan(Combine::Add), 1});
  CHECK(settle(bench).size() == 3);
  CHECK(bench.scoreboard().result_of(2).value == 201);
}

TEST_CASE("any two opcodes that differ give every member an error", "[afn]") {
  AfnBench bench{settings_of("afn:5,fan-in=2")};
  Endpoint odd_one = 0;
  for (const NamedOpcode& most : opcode_names()) {
    for (const NamedOpcode& other : opcode_names()) {
      if (most.value == Opcode::Eureka || other.value == Opcode::Eureka) continue;
      CAPTURE(most.name, other.name);
      odd_one = (odd_one + 1) % 5;
      for (Endpoint node = 0; node < 5; ++node)
        bench.call(node, {node == odd_one ? other.value : most.value, node});
      unsigned errors = 0;
      for (const auto& [node, cycle] : settle(bench))
        errors += bench.scoreboard().result_of(node).error ? 1 : 0;
      REQUIRE(errors == (most.value == other.value ? 0 : 5));
    }
  }
}

TEST_CASE("groups are read from masks and lists", "[afn]") {
  CHECK(parse_node_set("0x1_0000_0000_0000_0003") == NodeSet{0, 1, 64});
  CHECK(parse_node_set("0B1010") == NodeSet{1, 3});
  CHECK(parse_node_set("8,0-2,1") == NodeSet{0, 1, 2, 8});
  CHECK_THROWS_AS(parse_node_set("3-1"), InputError);
  CHECK_THROWS_AS(parse_node_set("0xg"), InputError);
  CHECK_THROWS_AS(parse_node_set("0-99999999"), InputError);
}

}  // namespace
}  // namespace weft::test
