#include "weft/topology/table_routing.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <memory>
#include <numeric>
#include <tuple>

#include "weft/base/bits.h"
#include "weft/base/random.h"

namespace weft {
namespace {

constexpr std::uint32_t unreached = std::numeric_limits<std::uint32_t>::max();
constexpr std::uint64_t max_table_entries = 1U << 28;

class TableBuilder {
 public:
  explicit TableBuilder(const Network& network)
      : network_(network), inbound_(network.switches), ways_(network.switches) {
    for (const Arc& arc : network.arcs) inbound_[arc.to.at].push_back({arc.from, false});
    rank_switches();
    for (SwitchId to = 0; to < network.switches; ++to) {
      for (Inbound& arc : inbound_[to]) arc.climbs = rank_[to] < rank_[arc.from.at];
    }
  }

  Routing build(bool up_down) {
    const Endpoint endpoints = network_.endpoints();
    Routing routing = address_by_digits({endpoints}, up_down ? "up*/down*" : "shortest paths");
    routing.rules_per_router = 1;
    routing.entries_per_router = endpoints;
    routing.rules.assign(network_.switches,
                         {0, 0, 0, 0, static_cast<Route>(low_bits(routing.address_bits)), 0});
    routing.entries.resize(std::size_t{network_.switches} * endpoints);
    routing.descending_inputs.resize(network_.switches);
    for (const Arc& arc : network_.arcs) {
      const bool descends = rank_[arc.to.at] > rank_[arc.from.at];
      routing.descending_inputs[arc.to.at] |= std::uint64_t{descends} << arc.to.port;
    }
    auto hops = std::make_shared<std::vector<std::uint8_t>>();  // by sink, then source
    hops->reserve(std::size_t{endpoints} * endpoints);
    for (Endpoint sink = 0; sink < endpoints; ++sink) {
      find_ways(sink, up_down);
      record_ways(sink, routing);
      for (const SwitchPort& entry : network_.entries) {
        hops->push_back(static_cast<std::uint8_t>(ways_[entry.at].links + 1));
      }
    }
    if (routing.most_hops <= std::numeric_limits<std::uint8_t>::max()) {
      routing.count_hops = [=](Endpoint source, Endpoint sink) {
        return (*hops)[std::size_t{sink} * endpoints + source];
      };
    }
    return routing;
  }

 private:
  struct Inbound {
    SwitchPort from;
    bool climbs;
  };

  /// A switch's way to the destination at hand.
  struct Way {
    std::uint32_t links = unreached;
    std::uint32_t turns = 0;  // from descending to climbing
    std::uint32_t lot = 0;    // breaks ties, to spread the destinations over equal ways
    Port port = 0;
    bool climbs = false;
  };

  /// A network in stages only descends. Any other is ranked outward from a switch with a sink.
  void rank_switches() {
    rank_.resize(network_.switches);
    std::iota(rank_.begin(), rank_.end(), 0);
    if (!network_.stage_starts.empty()) return;
    find_ways(0, /*up_down=*/false);
    for (std::uint32_t& rank : rank_) rank += network_.switches;
    for (std::uint32_t index = 0; index < reached_.size(); ++index) rank_[reached_[index]] = index;
  }

  void find_ways(Endpoint sink, bool up_down) {
    const SwitchPort exit = network_.exits[sink];
    std::fill(ways_.begin(), ways_.end(), Way{});
    ways_[exit.at] = {0, 0, 0, static_cast<Port>(exit.port), false};
    reached_ = {exit.at};
    if (!up_down) return spread(sink, [](const Inbound&) { return true; });
    // A switch that can descend all the way must, since a packet may have descended to reach it.
    spread(sink, [](const Inbound& arc) { return !arc.climbs; });
    spread(sink, [](const Inbound& arc) { return arc.climbs; });
  }

  /// Searches backward, breadth first, from the switches reached so far, whose ways stay as they
  /// are.
  template <class MayUse>
  void spread(Endpoint sink, MayUse may_use) {
    is_final_.assign(network_.switches, 0);
    for (const SwitchId at : reached_) is_final_[at] = 1;
    for (std::size_t index = 0; index < reached_.size(); ++index) {
      const SwitchId at = reached_[index];
      is_final_[at] = 1;
      const Way onward = ways_[at];
      for (const Inbound& arc : inbound_[at]) {
        if (is_final_[arc.from.at] != 0 || !may_use(arc)) continue;
        const Way offer{onward.links + 1, onward.turns + (!arc.climbs && onward.climbs ? 1 : 0),
                        static_cast<std::uint32_t>(scramble(std::uint64_t{sink} << 32 | at)),
                        static_cast<Port>(arc.from.port), arc.climbs};
        Way& way = ways_[arc.from.at];
        if (way.links == unreached) reached_.push_back(arc.from.at);
        if (std::tie(offer.links, offer.turns, offer.lot) <
            std::tie(way.links, way.turns, way.lot)) {
          way = offer;
        }
      }
    }
  }

  void record_ways(Endpoint sink, Routing& routing) const {
    for (const SwitchId at : reached_) {
      const Way& way = ways_[at];
      const VcChoice onward = way.climbs ? VcChoice::Climb : VcChoice::SameClass;
      routing.entries[std::size_t{at} * routing.entries_per_router + sink] = {
          way.port, way.links == 0 ? VcChoice::Eject : onward};
    }
    for (Endpoint source = 0; source < network_.endpoints(); ++source) {
      const Way& way = ways_[network_.entries[source].at];
      if (way.links == unreached) {
        throw InputError(
            fmt::format("endpoint {} is cut off from endpoint {}; add or restore a "
                        "link between their parts",
                        source, sink));
      }
      routing.classes = std::max(routing.classes, way.turns + 1);
      routing.most_hops = std::max(routing.most_hops, way.links + 1);
    }
  }

  const Network& network_;
  std::vector<std::vector<Inbound>> inbound_;  // by switch
  std::vector<std::uint32_t> rank_;            // by switch; the top is 0
  std::vector<Way> ways_;                      // by switch
  std::vector<std::uint8_t> is_final_;         // by switch
  std::vector<SwitchId> reached_;
};

}  // namespace

Routing table_routing(const Network& network, unsigned most_classes) {
  if (std::uint64_t{std::max(network.switches, network.endpoints())} * network.endpoints() >
      max_table_entries) {
    throw InputError(
        fmt::format("routing {} endpoints through {} switches by table takes over {} "
                    "entries; use a smaller fabric",
                    network.endpoints(), network.switches, max_table_entries));
  }
  TableBuilder builder{network};
  if (Routing shortest = builder.build(/*up_down=*/false); shortest.classes <= most_classes) {
    return shortest;
  }
  try {
    return builder.build(/*up_down=*/true);
  } catch (const InputError&) {
    throw InputError(
        fmt::format("shortest paths need over {} VCs, and one-way links rule out "
                    "up*/down*; make more links two-way",
                    most_classes));
  }
}

}  // namespace weft
