#include <optional>

#include "weft/base/sift_list.h"
#include "weft/fast/credit_wires.h"
#include "weft/fast/engines.h"
#include "weft/topology/route.h"

namespace weft::fast {
namespace {

using logic::Lane;
using logic::RouterFlit;

using LaneList = SiftList<Lane*>;

/// Takes the router's steps for only those lanes that hold a flit, so a cycle costs as much as
/// there is traffic. Each step is a loop over what the step before let through, free of branches.
class RouterEngine final : public Engine {
 public:
  explicit RouterEngine(const Netlist& netlist)
      : netlist_(netlist),
        registers_(netlist.channels.size(), netlist.vcs, netlist.depth_flits()),
        vc_plan_(netlist.vcs, netlist.routing.classes),
        wires_(netlist),
        uses_wires_(wires_.has_delays()),
        sink_lanes_(netlist.streams()),
        active_memory_(registers_.lane_count() + 1),
        contested_memory_(registers_.lane_count() + 1),
        sending_memory_(netlist.channels.size() + 1),
        refilled_memory_(netlist.channels.size() + 1),
        active_(active_memory_.data()),
        sink_has_flit_(netlist.streams()) {
    for (ChannelId id = 0; id < netlist.channels.size(); ++id) find_receiver(id);
    for (SwitchId id = 0; id < netlist.switches; ++id) {
      routers_.push_back({netlist.routing.table_of(id), outputs_.size()});
      for (unsigned port = 0; port < netlist.type_of(id).ports; ++port) {
        outputs_.push_back(registers_.output(netlist.output(id, port)));
      }
    }
    for (const ChannelId stream : netlist.sources) {
      source_lanes_.push_back(
          registers_.lanes_of(netlist.output(netlist.channels[stream].to.id, 0)));
    }
  }

  Traits traits() const override {
    return {RouterFlit::handle_bits, /*carries_payload=*/false, /*rests_when_empty=*/true};
  }

  void expect_probes(Probing detail) override {
    probing_ = detail;
    uses_wires_ = wires_.has_delays() || detail == Probing::AllPins;
    if (!probed_) probed_.emplace(netlist_, /*with_payload=*/false);
  }

  // The whole cycle happens here, since a flit that leaves a router reaches its sink at once.
  void settle(EndpointPins& pins) override {
    pins_ = &pins;
    if (probing_ == Probing::Flits) {
      std::fill(probed_->valid.words.begin(), probed_->valid.words.end(), 0);
      uses_wires_ ? run_cycle<true, true>(pins) : run_cycle<false, true>(pins);
    } else {
      uses_wires_ ? run_cycle<true, false>(pins) : run_cycle<false, false>(pins);
    }
  }

  const StreamPins& probe() override {
    if (probing_ == Probing::Flits) {
      probed_->copy_offers(pins_->sources, netlist_.sources);
      probed_->copy_offers(pins_->sinks, netlist_.sinks);
    } else {
      wires_.show(probed_.value());
      probed_->copy_endpoints(netlist_, *pins_);
    }
    return *probed_;
  }

  void clock() override {}

 private:
  struct Router {
    logic::RouteTable table;
    std::size_t first_output;  // in outputs_
  };

  /// Receivers are numbered with the routers first, and then the sinks.
  void find_receiver(ChannelId id) {
    const Terminal& driver = netlist_.channels[id].from;
    if (!driver.is_block() || !netlist_.has_credits(id)) return;
    if (netlist_.type_of(driver.id).kind == BlockKind::CreditLink) return;
    const Terminal end = far_end(netlist_, id);
    registers_.channel(id).receiver =
        end.is_endpoint() ? netlist_.switches + netlist_.stream_of(end) : end.id;
    registers_.channel(id).input_port = end.port;
    if (end.is_endpoint()) sink_lanes_[netlist_.stream_of(end)] = registers_.lanes_of(id);
  }

  /// With no delay and nobody to see them, flits and credits skip the wires.
  template <bool UsesWires, bool ShowsFlits>
  void run_cycle(EndpointPins& pins) {
    LaneList refilled{refilled_memory_.data()};
    const auto arrive = [&](Lane* lane, RouterFlit flit) {
      refilled.add_if(lane->push(flit), lane);
    };
    const auto send_flit = [&](Lane* lane, RouterFlit flit) {
      UsesWires ? wires_.send_flit(lane, flit) : arrive(lane, flit);
    };
    const auto send_credit = [&](Lane* lane) {
      UsesWires ? wires_.send_credit(lane) : static_cast<void>(++lane->credits);
    };

    if (UsesWires) wires_.start_cycle();
    LaneList active{active_.begin()};
    const LaneList sending = allocate(active);
    inject(pins.sources, send_flit);
    LaneList finished{sending.begin()};
    for (Lane* const lane : sending) {
      const RouterFlit flit = lane->send();
      active.add_if(!lane->is_empty(), lane);
      finished.add_if(flit.last(), lane);
      if (ShowsFlits) show_flit(*probed_, lane->output->id, *lane->target, flit);
      send_flit(lane->target, flit);
      send_credit(lane);
    }
    if (UsesWires) {
      for (const auto& [lane, flit] : wires_.arriving_flits()) arrive(lane, flit);
    }
    route_new_packets(finished, refilled, active);
    active_ = active;
    eject(pins.sinks, send_credit);
    if (UsesWires) {
      for (Lane* const lane : wires_.arriving_credits()) ++lane->credits;
    }
  }

  /// Returns the lanes that send in this cycle, and puts the other active ones in `waiting`.
  LaneList allocate(LaneList& waiting) {
    LaneList sending{sending_memory_.data()};
    LaneList contested{contested_memory_.data()};
    for (Lane* const lane : LaneList{active_}) {
      const bool is_clear = lane->is_clear();
      sending.add_if(is_clear, lane);
      contested.add_if(!is_clear, lane);
    }
    if (contested.empty()) return sending;

    const auto sift = [&](const LaneList lanes, LaneList passed, auto step) {
      for (Lane* const lane : lanes) {
        const bool passes = step(*lane);
        passed.add_if(passes, lane);
        waiting.add_if(!passes, lane);
      }
      return passed;
    };
    const LaneList scratch{contested.begin()};
    const LaneList able = sift(contested, scratch, [](Lane& lane) { return lane.could_send(); });
    for (const Lane* const lane : able) lane->request();
    const LaneList bidders = sift(able, scratch, [](Lane& lane) { return lane.bid(); });
    return sift(bidders, sending, [](Lane& lane) { return lane.grant(); });
  }

  /// A packet comes to the front when the one before it ends, or when its head fills an empty lane.
  void route_new_packets(const LaneList finished, const LaneList refilled, LaneList& active) {
    LaneList unrouted{contested_memory_.data()};
    const SwitchId switches = netlist_.switches;
    for (Lane* const lane : refilled) {
      const std::uint32_t receiver = lane->channel->receiver;
      if (receiver >= switches) {
        sink_has_flit_.set(receiver - switches, true);
        continue;
      }
      active.add_if(true, lane);
      unrouted.add_if(lane->target == nullptr, lane);
    }
    for (Lane* const lane : finished) {
      lane->finish_packet();
      unrouted.add_if(!lane->is_empty(), lane);
    }
    for (Lane* const lane : unrouted) {
      const Router& router = routers_[lane->channel->receiver];
      lane->route(router.table, vc_plan_, &outputs_[router.first_output]);
    }
  }

  /// `ready` is worked out only for the sources that offer a flit, unless someone is looking.
  template <class SendFlit>
  void inject(StreamPins& sources, SendFlit send_flit) {
    for (std::size_t word = 0; word < sources.word_count(); ++word) {
      const std::uint64_t last = sources.last.words[word];
      std::uint64_t ready = probing_ == Probing::AllPins ? ready_sources(word) : 0;
      for_each_bit(sources.valid.words[word], [&](unsigned bit) {
        const std::size_t source = 64 * word + bit;
        Lane* const lane = source_lanes_[source];
        if (lane->credits == 0) return;
        ready |= std::uint64_t{1} << bit;
        --lane->credits;
        send_flit(lane, RouterFlit::of(sources.route[source], sources.tag[source],
                                       (last >> bit & 1) != 0));
      });
      sources.ready.words[word] = ready;
    }
  }

  std::uint64_t ready_sources(std::size_t word) const {
    std::uint64_t ready = 0;
    for (unsigned bit = 0; bit < 64 && 64 * word + bit < source_lanes_.size(); ++bit) {
      ready |= std::uint64_t{source_lanes_[64 * word + bit]->credits != 0} << bit;
    }
    return ready;
  }

  template <class SendCredit>
  void eject(StreamPins& sinks, SendCredit send_credit) {
    for (std::size_t word = 0; word < sinks.word_count(); ++word) {
      const std::uint64_t offered = sink_has_flit_.words[word];
      const std::uint64_t ready = sinks.ready.words[word];
      std::uint64_t last = 0;
      std::uint64_t emptied = 0;
      for_each_bit(offered, [&](unsigned bit) {
        const std::size_t sink = 64 * word + bit;
        Lane* const lane = sink_lanes_[sink];
        const RouterFlit flit = lane->front();
        sinks.route[sink] = flit.route();
        sinks.tag[sink] = flit.handle();
        last |= std::uint64_t{flit.last()} << bit;
        if ((ready >> bit & 1) == 0) return;
        lane->pop();
        send_credit(lane);
        emptied |= std::uint64_t{lane->is_empty()} << bit;
      });
      sinks.valid.words[word] = offered;
      sinks.last.words[word] = last;
      sink_has_flit_.words[word] = offered & ~emptied;
    }
  }

  const Netlist& netlist_;
  logic::RouterRegisters registers_;
  logic::VcPlan vc_plan_;
  CreditWires wires_;
  bool uses_wires_;
  Probing probing_ = Probing::Off;
  std::vector<Router> routers_;
  std::vector<logic::Output> outputs_;
  std::vector<Lane*> source_lanes_;
  std::vector<Lane*> sink_lanes_;
  std::vector<Lane*> active_memory_;
  std::vector<Lane*> contested_memory_;
  std::vector<Lane*> sending_memory_;
  std::vector<Lane*> refilled_memory_;
  LaneList active_;  // the routers' input lanes that hold a flit
  BitVector sink_has_flit_;
  const EndpointPins* pins_ = nullptr;
  std::optional<StreamPins> probed_;
};

}  // namespace

std::unique_ptr<Engine> make_router_engine(const Netlist& netlist) {
  return std::make_unique<RouterEngine>(netlist);
}

}  // namespace weft::fast
