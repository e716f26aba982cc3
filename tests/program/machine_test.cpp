#include "weft/tb/program/machine.h"

#include <numeric>

#include "support/catch.h"
#include "support/runs.h"
#include "support/scratch.h"

// Programs as a user writes them.
namespace weft::test {
namespace {

ProgramResult run_program(const std::string& words, Program program) {
  return Machine{settings_of(words), std::move(program)}.run();
}

std::string fault_in(const ProgramResult& result) {
  return result.failure ? result.failure->message : "none";
}

TEST_CASE("a message takes the fabric's own latency, and computing its cycles", "[program]") {
  const Cycle long_time = GENERATE(Cycle{5}, Cycle{1'000'000'000'000});
  const ProgramResult result =
      run_program("omega:8", {[&](Node& node) {
                    if (node.rank() == 2) {
                      node.compute(long_time);
                      node.send(7, std::array<std::uint32_t, 4>{1, 2, 3, 4});
                    } else if (node.rank() == 7) {
                      CHECK(node.receive<std::vector<std::uint32_t>>(any_rank) ==
                            std::vector<std::uint32_t>{1, 2, 3, 4});
                      CHECK(node.sender() == 2);
                      node.compute(10);
                    }
                  }});
  // Three stages and three more flits; what arrives is seen in the next cycle.
  CHECK(result.latency.value().max == 6);
  CHECK(result.cycles == long_time + 6 + 1 + 10);
  CHECK(result.messages == 1);
}

std::vector<unsigned char> letter(Rank from, Rank to, unsigned number) {
  Random random{from * 1000 + to, number};
  std::vector<unsigned char> bytes(number == 3 && from == 0 ? 5000 : random.below(70));
  for (unsigned char& byte : bytes) byte = static_cast<unsigned char>(random.bits());
  return bytes;
}

/// Each writes to all, and reads by tag in another order.
void write_to_all(Node& node) {
  for (unsigned number = 0; number < 4; ++number) {
    for (Rank to = 0; to < node.size(); ++to)
      node.send(to, letter(node.rank(), to, number), static_cast<Node::Tag>(number % 2));
  }
  for (Rank from = 0; from < node.size(); ++from) {
    for (const unsigned number : {1, 3, 0, 2}) {
      const auto tag = static_cast<Node::Tag>(number % 2);
      if (node.receive<std::vector<unsigned char>>(from, tag) != letter(from, node.rank(), number))
        throw DesignFault(Check::WrongResult, "a letter is damaged");
    }
  }
}

TEST_CASE("messages arrive whole, in order and by tag on every family", "[program]") {
  for (const std::string& fabric : small_fabrics()) {
    CAPTURE(fabric);
    const ProgramResult result = run_program(fabric, {write_to_all});
    REQUIRE(fault_in(result) == "none");
    CHECK(result.unreceived_messages == 0);
  }
}

TEST_CASE("a program's data is on the pins of the RTL", "[program]") {
  const Scratch scratch;
  // This link is transparent, unless it sees the program's own word.
  const std::filesystem::path rtl =
      scratch.copy_rtl({{"link.sv", "{route_i, last_i, user_i, data_i}",
                         "{route_i, last_i, user_i, data_i == 32'hfeedc0de ? 32'h0 : data_i}"}});
  const auto send = [&](std::uint32_t word) {
    return run_program("omega:8,link-stages=1 --engine rtl --rtl-dir " + rtl.string(),
                       {[&](Node& node) {
                         const std::uint32_t received = node.exchange(node.rank() ^ 5, word);
                         CHECK(received == word);
                       }});
  };
  CHECK(fault_in(send(0xfeedc0df)) == "none");
  const ProgramResult damaged = send(0xfeedc0de);
  CHECK(damaged.failure.value().check == Check::Corruption);
}

TEST_CASE("collectives give the same by messages and by the AFN, for any count", "[program]") {
  for (const Collectives way : {Collectives::Messages, Collectives::Afn}) {
    for (Rank size = 2; size <= 13; ++size) {
      CAPTURE(size);
      const auto body = [&](Node& node) {
        const Rank rank = node.rank();
        node.compute(Cycle{100} * rank);
        node.barrier();
        CHECK(node.now() >= Cycle{100} * (size - 1));
        CHECK(node.all_reduce(Combine::Add, rank + 1) == size * (size + 1) / 2);
        CHECK(node.all_reduce(Combine::Min, Node::Word{0} - rank) == 0x100000001U - size);
        for (Rank root = 0; root < size; ++root)
          CHECK(node.broadcast(root, rank + 50) == root + 50);
        std::vector<Node::Word> words(size);
        std::iota(words.begin(), words.end(), 100 * rank);
        words = node.all_to_all(words);
        for (Rank from = 0; from < size; ++from) CHECK(words[from] == 100 * from + rank);
      };
      const ProgramResult result = run_program("crossbar:" + std::to_string(size), {body, {}, way});
      REQUIRE(fault_in(result) == "none");
      CHECK((way == Collectives::Afn ? result.messages : result.aggregate_calls) == 0);
    }
  }
}

TEST_CASE("partitions are machines of their own, with ranks in any order", "[program]") {
  const std::vector<Partition> partitions{{6, 1, 3}, {7, 0}};
  const auto body = [&](Node& node) {
    node.compute(node.partition() == 1 ? 1000 : 0);
    CHECK(node.broadcast(0, node.endpoint_of(node.rank())) == 6 + node.partition());
    CHECK(node.aggregate(Opcode::Count, 1).value == 3 - node.partition());
    CHECK((node.now() < 1000) == (node.partition() == 0));
  };
  for (const Collectives way : {Collectives::Messages, Collectives::Afn})
    CHECK(fault_in(run_program("hypercube:8", {body, partitions, way})) == "none");
  CHECK_THROWS_WITH(run_program("hypercube:8", {body, {{0, 1}, {1}}}), mentions("two ranks"));
}

TEST_CASE("a program that waits forever is reported with who waits for whom", "[program]") {
  const ProgramResult result = run_program("ring:5", {[](Node& node) {
                                             node.compute(3);
                                             if (node.rank() == 0) node.receive<int>(1, 9);
                                             if (node.rank() == 1) node.aggregate(Opcode::Any);
                                             if (node.rank() == 2) node.receive<int>(4);
                                             if (node.rank() == 3) node.barrier();
                                             if (node.rank() == 4) node.send(0, 1);
                                           }});
  CHECK(result.status() == Status::Deadlock);
  CHECK(result.waits == std::vector<std::string>{
                            "node 1 waits at any since cycle 3 for nodes 0, 2-4",
                            "node 0 waits since cycle 3 for a message with tag 9 from node 1",
                            "node 2 waits since cycle 3 for a message from node 4, which has ended",
                            "node 3 waits since cycle 3 for a message of barrier from node 2"});
  CHECK(result.unreceived_messages == 2);
}

TEST_CASE("a program's mistakes name the node, and its stacks are unwound", "[program]") {
  const auto alive = std::make_shared<int>();
  const auto with_mistake = [&](const std::string& fabric, const std::function<void(Node&)>& step) {
    return run_program(fabric, {[&](Node& node) {
                         const std::vector held{alive};
                         node.compute(2);
                         node.rank() == 1 ? step(node) : node.barrier();
                       }});
  };
  CHECK_THROWS_WITH(with_mistake("bus:3", [](Node& node) { node.send(3, 0); }),
                    "node 1, in cycle 2: rank 3 is out of range; use 0 to 2");
  CHECK_THROWS_WITH(with_mistake("bus:3",
                                 [](Node& node) {
                                   node.send(1, 'x');
                                   node.receive<int>(1);
                                 }),
                    mentions("use the type that was sent"));
  CHECK_THROWS_WITH(with_mistake("afn:3", [](Node& node) { node.send(0, 0); }),
                    mentions("carries no messages"));
  CHECK_THROWS_AS(with_mistake("afn:3", [](Node&) { throw std::domain_error{"own"}; }),
                  std::domain_error);
  CHECK_THAT(fault_in(with_mistake("afn:3", [](Node& node) { node.broadcast(0, 0); })),
             mentions("another in its group something else"));
  CHECK(alive.use_count() == 1);
}

TEST_CASE("ranks that differ in a collective get no result, by either way", "[program]") {
  const auto differ = [](Node& node) {
    node.all_reduce(node.rank() == 1 ? Combine::Max : Combine::Add, 5);
  };
  CHECK(run_program("ring:4", {differ}).status() == Status::Deadlock);
  CHECK(run_program("ring:4", {differ, {}, Collectives::Afn}).status() == Status::Failed);
  const auto one_stays_away = [](Node& node) {
    if (node.rank() < 3) node.aggregate(node.rank() == 0 ? Opcode::Any : Opcode::Barrier);
  };
  CHECK_THAT(fault_in(run_program("ring:4", {one_stays_away})),
             mentions("nodes 1-2 wait at barrier and node 0 waits at any"));
}

TEST_CASE("later calls disturb neither a result nor the sender", "[program]") {
  const auto body = [](Node& node) {
    node.send((node.rank() + 1) % 4, 0);
    node.receive<int>(any_rank);
    const AfnResult& first = node.aggregate(reduction(Combine::Add), 1);
    const AfnResult& second = node.aggregate(reduction(Combine::Add), 10);
    node.barrier();
    CHECK(std::pair{first.value, second.value} == std::pair<Node::Word, Node::Word>{4, 40});
    CHECK(node.sender() == (node.rank() + 3) % 4);
  };
  CHECK(fault_in(run_program("ring:4", {body})) == "none");
}

TEST_CASE("a program that polls past its limit is reported", "[program]") {
  Program program{[](Node& node) {
    while (node.rank() == 2 && node.aggregate(Opcode::Eureka).value == 0) node.compute(10);
  }};
  program.most_cycles = 500;
  CHECK(fault_in(run_program("ring:4", program)) == "1 node still runs; node 2 polls for a eureka");
}

TEST_CASE("a deadlock is reported though the program catches everything", "[program]") {
  const auto body = [](Node& node) {
    for (Rank attempt = 0; attempt <= node.rank(); ++attempt) {
      try {
        node.receive<int>(any_rank);
      } catch (...) {
        node.send(0, 0);
      }
    }
  };
  CHECK(run_program("ring:3", {body}).waits.size() == 3);
}

TEST_CASE("the example program takes the same steps on any fabric", "[program]") {
  const auto first_line_on = [](const std::string& fabric) {
    const Outcome outcome = Scratch{}.shell("weft_program_example " + fabric);
    REQUIRE(outcome.exit_status == 0);
    return outcome.out.substr(0, outcome.out.find('\n'));
  };
  CHECK_THAT(first_line_on("omega:8"), Matches(R"(Settled after \d{3,} steps)"));
  CHECK(first_line_on("mesh:4x2") == first_line_on("omega:8"));
}

}  // namespace
}  // namespace weft::test
