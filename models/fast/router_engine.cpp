#include <limits>
#include <optional>
#include <utility>

#include "weft/fast/credit_wires.h"
#include "weft/fast/engines.h"
#include "weft/topology/route.h"

namespace weft::fast {
namespace {

using logic::Lane;
using logic::RouterFlit;
using logic::RouterSteps;

/// A list with room to spare, so that a lane is added or not without a branch.
class LaneList {
 public:
  explicit LaneList(Lane* first) : first_(first), end_(first) {}

  void add_if(bool is_added, Lane lane) {
    *end_ = lane;
    end_ += is_added;
  }
  Lane* begin() const { return first_; }
  Lane* end() const { return end_; }

 private:
  Lane* first_;
  Lane* end_;
};

/// Calls the router's steps for only those lanes that hold a flit, so a cycle costs as much as
/// there is traffic. Each step is a loop over what the step before let through, free of branches.
class RouterEngine final : public Engine {
 public:
  explicit RouterEngine(const Netlist& netlist)
      : netlist_(netlist),
        registers_(netlist.channels.size(), netlist.vcs, netlist.depth_flits()),
        vc_plan_(netlist.vcs, netlist.routing.classes),
        wires_(netlist, registers_.steps()),
        uses_wires_(wires_.has_delays()),
        receivers_(netlist.channels.size()),
        is_active_(registers_.lane_count()),
        active_lanes_(registers_.lane_count() + 1),
        contenders_(registers_.lane_count() + 1),
        new_fronts_(2 * netlist.channels.size() + 1),
        active_(active_lanes_.data()),
        sink_has_flit_(netlist.endpoints()) {
    const RouterSteps steps = registers_.steps();
    sink_lanes_.resize(netlist.endpoints());
    for (ChannelId id = 0; id < netlist.channels.size(); ++id) {
      const Terminal end = far_end(netlist, id);
      const Terminal& driver = netlist.channels[id].from;
      const bool is_first =
          driver.is_block() && netlist.type_of(driver.id).kind != BlockKind::CreditLink;
      if (!is_first || !netlist.has_credits(id)) continue;
      receivers_[id] = {end.id, end.is_block() ? netlist.blocks[end.id].first_pin + 1 : a_sink};
      if (end.is_endpoint()) sink_lanes_[end.id] = steps.lane_of(id, 0);
      registers_.set_input_port(id, end.port);
    }
    for (const ChannelId stream : netlist.sources) {
      source_lanes_.push_back(steps.lane_of(netlist.output(netlist.channels[stream].to.id, 0), 0));
    }
  }

  Traits traits() const override {
    return {RouterFlit::handle_bits, /*carries_payload=*/false, /*rests_when_empty=*/true};
  }

  void expect_probes() override {
    uses_wires_ = true;
    probed_.emplace(netlist_, /*with_payload=*/false);
  }

  // The whole cycle happens here, since a flit that leaves a router reaches its sink at once.
  void settle(EndpointPins& pins) override {
    pins_ = &pins;
    uses_wires_ ? run_cycle<true>(pins) : run_cycle<false>(pins);
  }

  const StreamPins& probe() override {
    wires_.show(probed_.value());
    probed_->copy_endpoints(netlist_, *pins_);
    return *probed_;
  }

  void clock() override {}

 private:
  static constexpr std::uint32_t a_sink = std::numeric_limits<std::uint32_t>::max();

  struct Receiver {
    std::uint32_t id;                // of the router or the sink
    std::uint32_t first_output_pin;  // or a_sink
  };

  /// With no delay and nobody to see them, flits and credits skip the wires.
  template <bool UsesWires>
  void run_cycle(EndpointPins& pins) {
    const RouterSteps steps = registers_.steps();
    LaneList new_fronts{new_fronts_.data()};
    const auto arrive = [&](Lane lane, RouterFlit flit) {
      new_fronts.add_if(steps.push(lane, flit), lane);
    };
    const auto send_flit = [&](Lane lane, RouterFlit flit) {
      UsesWires ? wires_.send_flit(lane, flit) : arrive(lane, flit);
    };
    const auto send_credit = [&](Lane lane) {
      UsesWires ? wires_.send_credit(lane) : steps.add_credit(lane);
    };

    if (UsesWires) wires_.start_cycle();
    const LaneList bidders = find_bidders(steps);
    inject(steps, pins.sources, send_flit);
    for (const Lane lane : bidders) {
      if (!steps.grant(lane)) continue;
      const RouterFlit flit = steps.commit(lane);
      new_fronts.add_if(flit.last() & !steps.is_empty(lane), lane);
      send_flit(steps.target(lane), flit);
      send_credit(lane);
    }
    if (UsesWires) {
      for (const auto& [lane, flit] : wires_.arriving_flits()) arrive(lane, flit);
    }
    route(steps, new_fronts);
    eject(steps, pins.sinks, send_credit);
    if (UsesWires) {
      for (const Lane lane : wires_.arriving_credits()) steps.add_credit(lane);
    }
  }

  /// The lanes that have won their inputs. Lanes that have run empty leave the active list.
  LaneList find_bidders(const RouterSteps steps) {
    LaneList still_active{active_.begin()};
    LaneList able{contenders_.data()};
    std::uint16_t* const is_active = is_active_.data();
    for (const Lane lane : LaneList{active_}) {
      const bool has_flit = !steps.is_empty(lane);
      is_active[lane] = has_flit;
      still_active.add_if(has_flit, lane);
      able.add_if(steps.request(lane), lane);
    }
    active_ = still_active;
    LaneList bidders{able.begin()};
    for (const Lane lane : able) bidders.add_if(steps.bid(lane), lane);
    return bidders;
  }

  void route(const RouterSteps steps, const LaneList new_fronts) {
    LaneList active = active_;
    for (const Lane lane : new_fronts) {
      const Receiver receiver = receivers_[steps.channel_of(lane)];
      if (receiver.first_output_pin == a_sink) {
        sink_has_flit_.set(receiver.id, true);
        continue;
      }
      steps.route(lane, netlist_.routing.table_of(receiver.id), vc_plan_, [&](unsigned port) {
        return netlist_.pins[receiver.first_output_pin + 2 * port];
      });
      active.add_if(std::exchange(is_active_[lane], 1) == 0, lane);
    }
    active_ = active;
  }

  /// `ready` is worked out only for the sources that offer a flit, unless someone is looking.
  template <class SendFlit>
  void inject(const RouterSteps steps, StreamPins& sources, SendFlit send_flit) {
    for (std::size_t word = 0; word < sources.word_count(); ++word) {
      const std::uint64_t last = sources.last.words[word];
      std::uint64_t ready = probed_ ? ready_sources(steps, word) : 0;
      for_each_bit(sources.valid.words[word], [&](unsigned bit) {
        const std::size_t source = 64 * word + bit;
        const Lane lane = source_lanes_[source];
        if (!steps.has_credit(lane)) return;
        ready |= std::uint64_t{1} << bit;
        steps.spend_credit(lane);
        send_flit(lane, RouterFlit::of(sources.route[source], sources.tag[source],
                                       (last >> bit & 1) != 0));
      });
      sources.ready.words[word] = ready;
    }
  }

  std::uint64_t ready_sources(const RouterSteps steps, std::size_t word) const {
    std::uint64_t ready = 0;
    for (unsigned bit = 0; bit < 64 && 64 * word + bit < source_lanes_.size(); ++bit) {
      ready |= std::uint64_t{steps.has_credit(source_lanes_[64 * word + bit])} << bit;
    }
    return ready;
  }

  template <class SendCredit>
  void eject(const RouterSteps steps, StreamPins& sinks, SendCredit send_credit) {
    for (std::size_t word = 0; word < sinks.word_count(); ++word) {
      const std::uint64_t offered = sink_has_flit_.words[word];
      const std::uint64_t ready = sinks.ready.words[word];
      std::uint64_t last = 0;
      std::uint64_t emptied = 0;
      for_each_bit(offered, [&](unsigned bit) {
        const std::size_t sink = 64 * word + bit;
        const Lane lane = sink_lanes_[sink];
        const RouterFlit flit = steps.front(lane);
        sinks.route[sink] = flit.route();
        sinks.tag[sink] = flit.handle();
        last |= std::uint64_t{flit.last()} << bit;
        if ((ready >> bit & 1) == 0) return;
        steps.pop(lane);
        send_credit(lane);
        emptied |= std::uint64_t{steps.is_empty(lane)} << bit;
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
  std::vector<Receiver> receivers_;  // by channel
  std::vector<Lane> source_lanes_;
  std::vector<Lane> sink_lanes_;
  std::vector<std::uint16_t> is_active_;  // by lane
  std::vector<Lane> active_lanes_;
  std::vector<Lane> contenders_;
  std::vector<Lane> new_fronts_;
  LaneList active_;
  BitVector sink_has_flit_;
  const EndpointPins* pins_ = nullptr;
  std::optional<StreamPins> probed_;
};

}  // namespace

std::unique_ptr<Engine> make_router_engine(const Netlist& netlist) {
  return std::make_unique<RouterEngine>(netlist);
}

}  // namespace weft::fast
