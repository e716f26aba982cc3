#include <tlm_utils/simple_initiator_socket.h>

#include <map>
#include <numeric>

#include "support/catch.h"
#include "support/platform.h"
#include "support/runs.h"

namespace weft::test {
namespace {

using Ranges = std::vector<std::pair<Address, Address>>;

Bytes random_bytes(Random& random, std::size_t count) {
  Bytes bytes(count);
  for (unsigned char& byte : bytes) byte = static_cast<unsigned char>(random.bits());
  return bytes;
}

/// Each initiator has a part of every memory to itself, so what it must read is known.
std::vector<Access> script_at_random(Initiator& initiator, Endpoint number, Endpoint targets) {
  Random random{number, targets};
  std::vector<Access> expected;
  Bytes model(targets * memory_span);
  for (int count = 0; count < 60; ++count) {
    Access access{random.chance(0.5) ? tlm::TLM_READ_COMMAND : tlm::TLM_WRITE_COMMAND,
                  random.below(targets) * memory_span + 64 * number + random.below(16),
                  random_bytes(random, 1 + random.below(40))};
    if (random.chance(0.3)) access.enables = {0xff, 0, 0xff};
    if (random.chance(0.3)) access.streaming_width = 4;
    const bool is_unmapped = random.chance(0.1);
    if (is_unmapped) access.address += memory_span / 2;
    initiator.script.push_back(access);
    Transaction payload;
    load(payload, access);
    payload.set_address(access.address);
    if (!is_unmapped) execute(payload, model);
    access.status = is_unmapped ? tlm::TLM_ADDRESS_ERROR_RESPONSE : tlm::TLM_OK_RESPONSE;
    expected.push_back(access);
  }
  return expected;
}

TEST_CASE("every kind of caller and target gets the right data in both modes", "[tlm]") {
  using Style = Initiator::Style;
  std::vector<std::unique_ptr<MemoryPlatform>> platforms;
  std::vector<std::vector<Access>> expected;
  const char* const fnn = WEFT_SOURCE_FOLDER "/examples/fnn/eight.toml";
  for (const char* fabric :
       {"omega:8,depth=2", "mesh:3x2,width=24", "bus:5", "ring:6 --engine systemc", fnn}) {
    for (const Timing timing : {Timing::Accurate, Timing::Loose}) {
      MemoryPlatform& platform = *platforms.emplace_back(make_platform(fabric, timing));
      for (Endpoint at = 0; at < platform.fabric.endpoints(); ++at) {
        // The standard keeps no order between the two calls, and only the accurate mode does.
        platform.initiators[at].may_block = timing == Timing::Accurate;
        platform.initiators[at].style = static_cast<Style>(std::min(at % 5, 3U));
        platform.memories[at].is_varied = at != 1;
        expected.push_back(
            script_at_random(platform.initiators[at], at, platform.fabric.endpoints()));
      }
    }
  }
  sc_core::sc_start();
  auto right = expected.begin();
  for (const auto& platform : platforms) {
    platform->require_finished();
    for (const Initiator& initiator : platform->initiators) {
      CAPTURE(initiator.name());
      CHECK(initiator.pool.in_use() == 0);
      CHECK(std::equal(right->begin(), right->end(), initiator.script.begin(),
                       [](const Access& a, const Access& b) {
                         return a.data == b.data && a.status == b.status;
                       }));
      ++right;
    }
  }
  CHECK(Stamp::alive == 0);
}

TEST_CASE("messages reach their endpoints whole and in order in both modes", "[tlm]") {
  using Network = Platform<MessageNetwork<>>;
  std::deque<Network> networks;
  for (const Timing timing : {Timing::Accurate, Timing::Loose}) {
    Network& network = networks.emplace_back(sc_core::sc_gen_unique_name("network"),
                                             settings_of("torus:3x2"), timing);
    Random random{1, 0};
    for (Endpoint at = 0; at < 6; ++at) {
      network.memories[at].is_varied = at != 4;
      Initiator& sender = network.initiators[at];
      sender.style = at % 2 == 0 ? Initiator::Style::Blocking : Initiator::Style::Prompt;
      for (int count = 0; count < 40; ++count) {
        sender.script.push_back({tlm::TLM_WRITE_COMMAND, random.below(6),
                                 random_bytes(random, 1 + random.below(30)), 100});
      }
    }
    network.initiators[0].script.front() = {tlm::TLM_WRITE_COMMAND, 4, Bytes(8)};
    network.initiators[2].script.push_back({tlm::TLM_WRITE_COMMAND, 6, Bytes(1)});
    network.initiators[3].script.push_back({tlm::TLM_READ_COMMAND, 0, Bytes(1)});
  }
  sc_core::sc_start();
  for (Network& network : networks) {
    network.require_finished();
    CHECK(network.fabric.messages_under_way() == 0);
    // Three flits leave in three cycles, and cross three routers.
    CHECK(network.initiators[0].script.front().ended == 3);
    CHECK(network.memories[4].visits.front().cycle == 3 + 3);
    CHECK(network.initiators[2].script.back().status == tlm::TLM_ADDRESS_ERROR_RESPONSE);
    CHECK(network.initiators[3].script.back().status == tlm::TLM_COMMAND_ERROR_RESPONSE);
    std::map<std::pair<Address, Address>, std::vector<Bytes>> sent;
    std::map<std::pair<Address, Address>, std::vector<Bytes>> received;
    for (Endpoint at = 0; at < 6; ++at) {
      for (std::size_t number = 0; number < 40; ++number) {
        const Access& message = network.initiators[at].script[number];
        sent[{at, message.address}].push_back(message.data);
      }
      for (const Memory::Visit& visit : network.memories[at].visits)
        received[{visit.address, at}].push_back(visit.data);
    }
    CHECK((sent == received));
  }
  CHECK(Stamp::alive == 0);
}

TEST_CASE("a loose message is as slow as a slow fabric makes it", "[tlm]") {
  std::deque<Platform<MessageNetwork<>>> networks;
  for (const Timing timing : {Timing::Accurate, Timing::Loose}) {
    Initiator& sender = networks
                            .emplace_back(sc_core::sc_gen_unique_name("network"),
                                          settings_of("omega:8,depth=1"), timing)
                            .initiators[0];
    sender.style = Initiator::Style::Decoupled;
    sender.script = {{tlm::TLM_WRITE_COMMAND, 3, Bytes(256)},
                     {tlm::TLM_WRITE_COMMAND, 3, Bytes(4)}};
  }
  sc_core::sc_start();
  CHECK(networks[1].initiators[0].script[0].ended == networks[0].initiators[0].script[0].ended);
  CHECK(networks[1].memories[3].visits[1].cycle > networks[1].memories[3].visits[0].cycle);
}

/// Made before the fabric, it loads a byte as elaboration ends. Then it reads that, again and
/// again.
struct Core : sc_core::sc_module {
  WEFT_HAS_PROCESS(Core);
  explicit Core(const sc_core::sc_module_name& name) : sc_module(name) {
    SC_THREAD(run);
    thread = sc_core::sc_get_current_process_handle();
  }

  Access access(tlm::tlm_command command, bool is_debug) {
    Access made{command, 0, Bytes(1, command == tlm::TLM_WRITE_COMMAND ? 42 : 0)};
    Transaction payload;
    load(payload, made);
    payload.set_extension(new Stamp{0});
    sc_core::sc_time delay;
    is_debug ? static_cast<void>(socket->transport_dbg(payload))
             : socket->b_transport(payload, delay);
    return made;
  }
  void end_of_elaboration() override { access(tlm::TLM_WRITE_COMMAND, /*is_debug=*/true); }
  void run() {
    while (read.size() < 3)
      read.push_back(access(tlm::TLM_READ_COMMAND, /*is_debug=*/false).data[0]);
  }

  tlm_utils::simple_initiator_socket<Core> socket{"socket"};
  sc_core::sc_process_handle thread;
  Bytes read;
};

TEST_CASE("an initiator may load at the end of elaboration and be reset in mid-call", "[tlm]") {
  Core core{"core"};
  ProtocolChecker<> checker{"checker"};
  Interconnect<> fabric{"fabric", "omega:8", {Timing::Accurate}};
  Memory memory{"memory"};
  core.socket.bind(checker.from_initiator);
  checker.to_target.bind(fabric.from_initiator[2]);
  fabric.to_target[5].bind(memory.socket);
  fabric.map().add_range("memory", 5, 0, 16);
  // First with the request on its way, and then the next one's response.
  sc_core::sc_spawn([&] {
    for (const Cycle cycles : {2, 8}) {
      sc_core::wait(ns(cycles));
      core.thread.reset();
    }
  });
  sc_core::sc_start();
  CHECK(core.read == Bytes(3, 42));
  CHECK(memory.visits.size() == 1 + 3);
  CHECK(Stamp::alive == 0);
}

TEST_CASE("an access that straddles a region's end or a stripe is an address error", "[tlm]") {
  std::vector<std::unique_ptr<MemoryPlatform>> platforms;
  constexpr Address banks = 1 << 20;
  for (const Timing timing : {Timing::Accurate, Timing::Loose}) {
    MemoryPlatform& platform = *platforms.emplace_back(make_platform("omega:4", timing));
    platform.fabric.map().add_banks("banks", {3, 1, 2}, banks, 96, 16, 0x100);
    platform.fabric.map().add_range("top", 0, ~Address{0} - 7, 8);
    const auto write = [](Address address, std::size_t bytes, unsigned width = 0) {
      return Access{tlm::TLM_WRITE_COMMAND, address, Bytes(bytes, 7), 0, {}, width};
    };
    platform.initiators[0].script = {write(memory_span / 2 - 4, 4),
                                     write(memory_span / 2 - 4, 5),
                                     write(memory_span / 2 - 4, 64, 4),
                                     write(banks + 64 + 12, 4),
                                     write(banks + 12, 5),
                                     write(~Address{0}, 1),
                                     write(~Address{0}, 2)};
  }
  sc_core::sc_start();
  for (const auto& platform : platforms) {
    std::string outcomes;
    for (const Access& access : platform->initiators[0].script)
      outcomes += access.status == tlm::TLM_ADDRESS_ERROR_RESPONSE ? 'x' : '.';
    CHECK(outcomes == ".x..x.x");
    CHECK(platform->memories[1].visits.at(0).address == 0x100 + 16 + 12);
    CHECK(platform->initiators[0].script[0].has_dmi_hint == (platform == platforms[1]));
  }
}

TEST_CASE("a map finds what a table of every address does", "[tlm]") {
  Random random{GENERATE(range(0U, 30U)), 0};
  AddressMap map;
  std::map<Address, std::pair<Endpoint, Address>> table;
  for (Address base = random.below(9); base < 600; base += random.below(3)) {
    std::vector<Endpoint> targets{0, 1, 2, 3};
    std::rotate(targets.begin(), targets.begin() + random.below(4), targets.end());
    targets.resize(1 + random.below(4));
    const Address stripe = 1 + random.below(8);
    const Address stripes = 1 + random.below(9);
    const Address local_base = 100 * base;
    map.add_banks("region", targets, base, stripe * stripes, stripe, local_base);
    std::vector<Address> next(targets.size(), local_base);
    for (Address turn = 0; turn < stripes; ++turn) {
      for (Address byte = 0; byte < stripe; ++byte)
        table[base++] = {targets[turn % targets.size()], next[turn % targets.size()]++};
    }
  }
  std::map<Address, std::pair<Endpoint, Address>> found;
  bool leads_back = true;
  for (Address address = 0; address < 700; ++address) {
    AddressMap::Place place{};
    if (!map.find(address, place)) continue;
    found[address] = {place.target, place.local};
    const std::vector<AddressRange> back = map.ranges_of(place.target, {place.local, place.local});
    leads_back &= back.size() == 1 && back[0].first == address && back[0].last == address;
  }
  CHECK((found == table));
  CHECK(leads_back);
}

TEST_CASE("a bad map fails at elaboration and names its regions", "[tlm]") {
  Interconnect<64> fabric{"fabric", "omega:4"};
  AddressMap& map = fabric.map();
  map.add_range("rom", 1, 0x1000, 0x1000);
  CHECK_THROWS_WITH(map.add_range("ram", 2, 0x1fff, 8),
                    mentions("\"ram\" (0x1fff to 0x2006) overlaps \"rom\" (0x1000 to 0x1fff)"));
  CHECK_THROWS_WITH(map.add_banks("all", {0, 1}, 0, 0x4000, 4), mentions("overlaps \"rom\""));
  CHECK_THROWS_WITH(map.add_range("end", 0, ~Address{0}, 2), mentions("past the last address"));
  CHECK_THROWS_WITH(map.add_banks("odd", {0, 1}, 0, 10, 4), mentions("stripes"));
  CHECK_THROWS_WITH(sc_core::sc_start(),
                    mentions("\"rom\" is at endpoint 1, where no target is bound"));
}

TEST_CASE("DMI and debug calls are translated and clipped", "[tlm]") {
  const auto loose = make_platform("omega:4", Timing::Loose);
  const auto accurate = make_platform("omega:4", Timing::Accurate);
  constexpr Address window = 1 << 20;
  constexpr Address banks = 1 << 21;
  for (MemoryPlatform* const platform : {loose.get(), accurate.get()}) {
    platform->fabric.map().add_range("window", 2, window, 0x10000, 0x100);
    platform->fabric.map().add_banks("banks", {1, 3}, banks, 64, 16);
  }
  sc_core::sc_start();
  const auto direct = [](MemoryPlatform& platform, Address address) {
    Transaction payload;
    payload.set_address(address);
    payload.set_read();
    tlm::tlm_dmi dmi;
    const bool is_granted = platform.initiators[0].socket->get_direct_mem_ptr(payload, dmi);
    return std::tuple{is_granted ? dmi.get_dmi_ptr() : nullptr, dmi.get_start_address(),
                      dmi.get_end_address(), dmi.get_read_latency()};
  };
  const sc_core::sc_time latency = ns(100 + (2 + 1) + (2 + 2));
  const auto bytes_of = [&](Endpoint at) { return loose->memories[at].bytes.data(); };
  CHECK(direct(*loose, window + 5) ==
        std::tuple{bytes_of(2) + 0x100, window, window + 0x7eff, latency});
  CHECK(direct(*loose, window + 0x9000) ==
        std::tuple{nullptr, window + 0x7f00, window + 0xffff, ns(100)});
  CHECK(direct(*loose, banks + 50) ==
        std::tuple{bytes_of(3) + 16, banks + 48, banks + 63, latency});
  CHECK(direct(*loose, banks + 64) == std::tuple{nullptr, banks + 64, banks + 64, ns(0)});
  CHECK(direct(*accurate, window) == std::tuple{nullptr, 0, ~Address{0}, ns(0)});

  loose->memories[2].socket->invalidate_direct_mem_ptr(0x80, 0x10f);
  loose->memories[3].socket->invalidate_direct_mem_ptr(0, ~Address{0});
  CHECK(loose->initiators[1].invalidated ==
        Ranges{{2 * memory_span + 0x80, 2 * memory_span + 0x10f},
               {window, window + 0xf},
               {3 * memory_span, 3 * memory_span + 0x7fff},
               {banks + 16, banks + 63}});

  Access image{tlm::TLM_WRITE_COMMAND, banks + 8, Bytes(100)};
  std::iota(image.data.begin(), image.data.end(), 8);
  Transaction payload;
  load(payload, image);
  payload.set_address(image.address);
  CHECK(accurate->initiators[0].socket->transport_dbg(payload) == 64 - 8);
  CHECK(accurate->memories[1].bytes[16 + 3] == 32 + 3);
  CHECK(accurate->memories[3].bytes[16 + 15] == 63);
  payload.set_address(banks - 1);
  CHECK(accurate->initiators[0].socket->transport_dbg(payload) == 0);
}

}  // namespace
}  // namespace weft::test
