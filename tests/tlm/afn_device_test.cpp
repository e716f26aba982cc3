#include "weft/tlm/afn_device.h"

#include <tlm_utils/simple_initiator_socket.h>

#include "support/catch.h"
#include "support/platform.h"
#include "support/runs.h"

namespace weft::test {
namespace {

/// Runs `script` against one node's registers, through a protocol checker.
class AfnDriver final : public sc_core::sc_module {
 public:
  AfnDriver(const sc_core::sc_module_name& name, AfnDevice<>::Socket& target,
            const std::function<void(AfnDriver&)>& script)
      : sc_module(name) {
    socket_.bind(checker_.from_initiator);
    checker_.to_target.bind(target);
    sc_core::sc_spawn([this, script] { script(*this); });
  }

  tlm::tlm_response_status write(std::uint64_t address, std::uint64_t value, unsigned bytes = 8) {
    return access(tlm::TLM_WRITE_COMMAND, address, value, bytes);
  }

  std::uint64_t read(std::uint64_t address, unsigned bytes = 8) {
    std::uint64_t value = 0;
    CHECK(access(tlm::TLM_READ_COMMAND, address, value, bytes) == tlm::TLM_OK_RESPONSE);
    return value;
  }

  void call(Opcode opcode, std::uint64_t datum) {
    write(AfnDatum, datum);
    CHECK(write(AfnOpcode, static_cast<std::uint64_t>(opcode), 4) == tlm::TLM_OK_RESPONSE);
  }

  sc_core::sc_time delay;

 private:
  tlm::tlm_response_status access(tlm::tlm_command command, std::uint64_t address,
                                  std::uint64_t& value, unsigned bytes) {
    Transaction payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(&value));
    payload.set_data_length(bytes);
    payload.set_streaming_width(bytes);
    socket_->b_transport(payload, delay);
    return payload.get_response_status();
  }

  tlm_utils::simple_initiator_socket<AfnDriver> socket_{"socket"};
  ProtocolChecker<> checker_{"checker"};
};

struct AfnPlatform {
  AfnPlatform(const std::string& words, const std::function<void(AfnDriver&, Endpoint)>& script)
      : device(sc_core::sc_gen_unique_name("afn"), settings_of(words)) {
    for (Endpoint node = 0; node < device.nodes(); ++node) {
      drivers.emplace_back(sc_core::sc_gen_unique_name("driver"), device.from_initiator[node],
                           [this, script, node](AfnDriver& driver) {
                             script(driver, node);
                             ++ended;
                           });
    }
  }

  AfnDevice<> device;
  std::deque<AfnDriver> drivers;
  unsigned ended = 0;
};

TEST_CASE("an AFN's registers give its results with its latency, on every engine", "[tlm][afn]") {
  std::deque<AfnPlatform> platforms;
  for (const std::string engine : {"fast", "systemc", "rtl", "cosim"}) {
    platforms.emplace_back(
        "afn:4,width=16,fan-in=2 --engine " + engine, [](AfnDriver& driver, Endpoint node) {
          driver.delay = ns(10 * Cycle{node});
          driver.call(inclusive_scan(Combine::Add), std::array{5, 3, 9, 3}[node]);
          CHECK(driver.read(AfnStatus) == AfnBusy);
          CHECK(driver.read(AfnResultWord) == std::array{5U, 8U, 17U, 20U}[node]);
          // The last call is in cycle 30, and the result is on the pins through cycle 36.
          CHECK(cycle_now() == 37);
          CHECK(driver.read(AfnStatus) == 0);
          sc_core::wait(ns(1000));
          driver.call(node == 2 ? Opcode::Any : Opcode::All, 1);
          driver.read(AfnResultWord);
          CHECK(cycle_now() == 1044);
          CHECK(driver.read(AfnStatus) == AfnError);
        });
  }
  sc_core::sc_start(ns(2000));
  for (const AfnPlatform& platform : platforms) CHECK(platform.ended == 4);
}

TEST_CASE("an AFN's registers hold long masks and eurekas, and then rest", "[tlm][afn]") {
  const AfnPlatform platform{"afn:100", [](AfnDriver& driver, Endpoint node) {
                               if (node == 7) {
                                 driver.call(Opcode::Eureka, 1);
                                 driver.read(AfnResultWord);
                               }
                               driver.call(Opcode::Vector, node == 1 || node == 99 ? 1 : 0);
                               CHECK(driver.read(AfnResultWord) == 2);
                               driver.write(AfnMaskIndex, 1);
                               CHECK(driver.read(AfnResultWord + 4, 4) == 8);
                               CHECK(driver.read(AfnStatus) == AfnEureka);
                             }};
  sc_core::sc_start();
  CHECK(platform.ended == 100);
  CHECK(cycle_now() < 150);
}

TEST_CASE("an AFN's registers refuse bad accesses, and name a missing node", "[tlm][afn]") {
  const AfnPlatform platform{"afn:3", [](AfnDriver& driver, Endpoint node) {
                               if (node == 1) return;
                               CHECK(driver.write(0x38, 0) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
                               CHECK(driver.write(2, 0, 4) == tlm::TLM_ADDRESS_ERROR_RESPONSE);
                               CHECK(driver.write(AfnStatus, 0) == tlm::TLM_COMMAND_ERROR_RESPONSE);
                               CHECK(driver.write(AfnOpcode, 1) == tlm::TLM_GENERIC_ERROR_RESPONSE);
                               driver.call(Opcode::Barrier, 0);
                               CHECK(driver.write(AfnOpcode, 0) == tlm::TLM_GENERIC_ERROR_RESPONSE);
                               driver.delay = ns(50);
                               CHECK(driver.read(AfnMissing) == 1);
                             }};
  sc_core::sc_start();
  CHECK(platform.ended == 3);
  CHECK(platform.device.waits() ==
        std::vector<std::string>{"nodes 0, 2 wait at barrier since cycle 0 for node 1"});
}

}  // namespace
}  // namespace weft::test
