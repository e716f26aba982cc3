#include <set>

#include "support/catch.h"
#include "support/platform.h"

namespace weft::test {
namespace {

using sc_core::sc_time;
using tlm::BEGIN_REQ;
using tlm::BEGIN_RESP;
using tlm::END_REQ;
using tlm::END_RESP;

/// The rules between two ends that do whatever a test has them do.
struct Hop final : tlm::tlm_fw_transport_if<>, tlm::tlm_bw_transport_if<> {
  Hop() {
    rules.target = [this] { return this; };
    rules.initiator = [this] { return this; };
    rules.on_violation = [this](Rule rule, const std::string& /*message*/) { broken.insert(rule); };
  }

  void b_transport(Transaction& payload, sc_time& delay) override {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    callee(payload, delay);
  }
  tlm::tlm_sync_enum nb_transport_fw(Transaction& payload, tlm::tlm_phase& /*phase*/,
                                     sc_time& delay) override {
    callee(payload, delay);
    return answer;
  }
  tlm::tlm_sync_enum nb_transport_bw(Transaction& /*payload*/, tlm::tlm_phase& /*phase*/,
                                     sc_time& /*delay*/) override {
    return tlm::TLM_ACCEPTED;
  }
  bool get_direct_mem_ptr(Transaction& /*payload*/, tlm::tlm_dmi& /*dmi*/) override { return true; }
  unsigned transport_dbg(Transaction& /*payload*/) override { return 5; }
  void invalidate_direct_mem_ptr(sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) override {}

  /// From the side that the phase belongs to.
  Hop& send(Transaction& payload, tlm::tlm_phase phase, Cycle at = 0) {
    sc_time delay = ns(at);
    if (phase == BEGIN_RESP) payload.set_response_status(status);
    phase == BEGIN_REQ || phase == END_RESP ? rules.nb_transport_fw(payload, phase, delay)
                                            : rules.nb_transport_bw(payload, phase, delay);
    return *this;
  }

  void block(Transaction& payload) {
    sc_time delay = ns(5);
    rules.b_transport(payload, delay);
  }

  ProtocolRules rules;
  std::set<Rule> broken;
  PayloadPool pool;
  Transaction& a = pool.take(tlm::TLM_WRITE_COMMAND, 0, 4);
  Transaction& b = pool.take(tlm::TLM_READ_COMMAND, 0, 4);
  std::function<void(Transaction&, sc_time&)> callee = [](Transaction&, sc_time&) {};
  tlm::tlm_sync_enum answer = tlm::TLM_ACCEPTED;
  tlm::tlm_response_status status = tlm::TLM_OK_RESPONSE;
};

std::vector<std::pair<Rule, std::function<void(Hop&)>>> breaches() {
  const auto calls = [](auto callee) {
    return [callee](Hop& hop) { hop.callee = callee, hop.block(hop.a); };
  };
  return {
      {Rule::Attributes, [](Hop& hop) { hop.a.set_streaming_width(0), hop.block(hop.a); }},
      {Rule::Attributes,
       [](Hop& hop) { hop.a.set_byte_enable_ptr(hop.b.get_data_ptr()), hop.block(hop.a); }},
      {Rule::Attributes, [](Hop& hop) { hop.block(hop.a), hop.block(hop.a); }},
      {Rule::MemoryManager, [](Hop& hop) { hop.a.set_mm(nullptr), hop.send(hop.a, BEGIN_REQ); }},
      {Rule::InUse, [](Hop& hop) { hop.send(hop.a, BEGIN_REQ).block(hop.a); }},
      {Rule::PhaseOrder, [](Hop& hop) { hop.send(hop.a, BEGIN_REQ).send(hop.a, END_RESP); }},
      {Rule::PhaseOrder, [](Hop& hop) { hop.send(hop.a, END_REQ); }},
      {Rule::PhaseOrder,
       [](Hop& hop) { hop.answer = tlm::TLM_UPDATED, hop.send(hop.a, BEGIN_REQ); }},
      {Rule::Accepted,
       [](Hop& hop) {
         hop.callee = [](Transaction&, sc_time& delay) { delay += ns(1); };
         hop.send(hop.a, BEGIN_REQ);
       }},
      {Rule::RequestExclusion, [](Hop& hop) { hop.send(hop.a, BEGIN_REQ).send(hop.b, BEGIN_REQ); }},
      {Rule::RequestExclusion,
       [](Hop& hop) {
         hop.rules.counts_delays = true;
         hop.send(hop.a, BEGIN_REQ).send(hop.a, END_REQ, 9).send(hop.b, BEGIN_REQ, 8);
       }},
      {Rule::ResponseExclusion,
       [](Hop& hop) {
         hop.send(hop.a, BEGIN_REQ)
             .send(hop.a, BEGIN_RESP)
             .send(hop.b, BEGIN_REQ)
             .send(hop.b, BEGIN_RESP);
       }},
      {Rule::TimeOrder, [](Hop& hop) { hop.send(hop.a, BEGIN_REQ, 5).send(hop.a, END_REQ, 4); }},
      {Rule::EarlyCompletion,
       [](Hop& hop) {
         hop.send(hop.a, BEGIN_REQ).send(hop.a, BEGIN_RESP).answer = tlm::TLM_COMPLETED;
         hop.callee = [](Transaction& payload, sc_time&) {
           payload.set_response_status(tlm::TLM_OK_RESPONSE);
         };
         hop.send(hop.b, BEGIN_REQ);
       }},
      {Rule::TimeOrder, calls([](Transaction&, sc_time& delay) { delay = ns(4); })},
      {Rule::NoWaiting,
       [](Hop& hop) {
         hop.callee = [](Transaction&, sc_time&) { sc_core::sc_start(ns(1)); };
         hop.send(hop.a, BEGIN_REQ);
       }},
      {Rule::Unchanged, calls([](Transaction& payload, sc_time&) { payload.set_data_length(2); })},
      {Rule::Unchanged, calls([](Transaction& payload, sc_time&) { ++*payload.get_data_ptr(); })},
      {Rule::ResponseStatus,
       [](Hop& hop) { hop.answer = tlm::TLM_COMPLETED, hop.send(hop.a, BEGIN_REQ); }},
      {Rule::Direct, [](Hop& hop) { hop.rules.invalidate_direct_mem_ptr(9, 8); }},
      {Rule::Direct,
       [](Hop& hop) {
         tlm::tlm_dmi dmi;
         hop.rules.get_direct_mem_ptr(hop.a, dmi);
       }},
      {Rule::Debug, [](Hop& hop) { hop.rules.transport_dbg(hop.a); }},
      {Rule::Finished, [](Hop& hop) { hop.send(hop.a, BEGIN_REQ).rules.require_finished(); }},
  };
}

TEST_CASE("each rule of the base protocol is tripped by its own breach and no other", "[tlm]") {
  std::set<Rule> tripped;
  for (const auto& [rule, breach] : breaches()) {
    CAPTURE(rule_names[static_cast<std::size_t>(rule)]);
    Hop hop;
    breach(hop);
    CHECK(hop.broken == std::set{rule});
    tripped.insert(rule);
  }
  CHECK(tripped.size() == rule_names.size());

  Hop sound;
  sound.send(sound.a, BEGIN_REQ).send(sound.a, END_REQ, 2).send(sound.b, BEGIN_REQ, 1);
  sound.send(sound.b, BEGIN_RESP, 2).send(sound.b, END_RESP, 3);
  sound.send(sound.a, BEGIN_RESP, 3).send(sound.a, END_RESP, 3).rules.require_finished();
  CHECK(sound.broken.empty());
}

TEST_CASE("a checker on a socket reports a breach as an error", "[tlm]") {
  const auto platform = make_platform("omega:2", Timing::Loose);
  platform->initiators[0].script.push_back({tlm::TLM_READ_COMMAND, 0, {}});
  CHECK_THROWS_WITH(sc_core::sc_start(), mentions("weft/protocol/attributes"));
}

}  // namespace
}  // namespace weft::test
