#include "weft/fast/wiring.h"

#include <algorithm>
#include <map>

#include "weft/base/bits.h"

namespace weft::fast {
namespace {

class TapPlanner {
 public:
  TapPlanner(std::size_t lanes, std::vector<std::int8_t>& patterns)
      : lanes_(lanes), patterns_(patterns), wanted_(lanes) {}

  /// Appends the taps that give each of the first `used` lanes its `wire_for(lane)`.
  template <class WireFor>
  void add_taps(std::vector<Tap>& taps, std::size_t used, WireFor wire_for) {
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      wanted_[lane] = lane < used ? wire_for(lane) : no_wire;
    }
    do {
      pattern_.assign(3 * lanes_, 0);
      const std::uint32_t first = claim_vector(1, 0);
      const std::uint32_t second = claim_vector(2, first);
      taps.push_back({first, second, intern_pattern(), lowest_wanted() != no_wire});
    } while (taps.back().more_follow);
  }

 private:
  /// Moves the lanes that read one vector from wanted_ to pattern_, and returns its offset.
  std::uint32_t claim_vector(std::size_t mask_row, std::uint32_t if_none) {
    const WireIndex lowest = lowest_wanted();
    if (lowest == no_wire) return if_none;
    const auto vector_start = static_cast<WireIndex>(lowest - lowest % lanes_);
    for (std::size_t lane = 0; lane < lanes_; ++lane) {
      const WireIndex from_lane = wanted_[lane] - vector_start;
      if (from_lane >= lanes_) continue;
      pattern_[lane] = static_cast<std::int8_t>(from_lane);
      pattern_[mask_row * lanes_ + lane] = -1;
      wanted_[lane] = no_wire;
    }
    return vector_start;
  }

  /// A regular network repeats a few patterns, which then stay in the cache.
  std::uint32_t intern_pattern() {
    const auto offset = static_cast<std::uint32_t>(patterns_.size());
    const auto [entry, is_new] = pattern_offsets_.try_emplace(pattern_, offset);
    if (is_new) patterns_.insert(patterns_.end(), pattern_.begin(), pattern_.end());
    return entry->second;
  }

  WireIndex lowest_wanted() const { return *std::min_element(wanted_.begin(), wanted_.end()); }

  std::size_t lanes_;
  std::vector<std::int8_t>& patterns_;
  std::vector<WireIndex> wanted_;
  std::vector<std::int8_t> pattern_;
  std::map<std::vector<std::int8_t>, std::uint32_t> pattern_offsets_;
};

class WiringPlanner {
 public:
  WiringPlanner(const Netlist& netlist, std::size_t lanes)
      : netlist_(netlist), lanes_(lanes), members_(netlist.types.size()) {
    for (BlockId block = 0; block < netlist.blocks.size(); ++block) {
      members_[netlist.blocks[block].type].push_back(block);
    }
    wiring_.flit_of.assign(netlist.channels.size(), no_wire);
    wiring_.full_of.assign(netlist.channels.size(), no_wire);
  }

  Wiring plan() && {
    place_endpoints();
    for (std::size_t type = 0; type < members_.size(); ++type) place_blocks(type);
    tap_endpoints();
    for (std::size_t type = 0; type < members_.size(); ++type) tap_blocks(type);
    list_parts();
    return std::move(wiring_);
  }

 private:
  void place_endpoints() {
    wiring_.endpoint_groups = divide_up(netlist_.endpoints(), lanes_);
    for (Endpoint endpoint = 0; endpoint < netlist_.endpoints(); ++endpoint) {
      wiring_.flit_of[netlist_.sources[endpoint]] = wire(0, endpoint);
      wiring_.full_of[netlist_.sinks[endpoint]] = wire(wiring_.endpoint_groups, endpoint);
    }
    wiring_.wire_vectors = 2 * wiring_.endpoint_groups;
  }

  void place_blocks(std::size_t type) {
    const std::vector<BlockId>& members = members_[type];
    const std::size_t ports = netlist_.types[type].ports;
    const std::size_t groups = divide_up(members.size(), lanes_);
    for (std::size_t member = 0; member < members.size(); ++member) {
      const BlockId block = members[member];
      const std::size_t first = wiring_.wire_vectors + member / lanes_ * 2 * ports;
      for (unsigned port = 0; port < ports; ++port) {
        wiring_.flit_of[netlist_.output(block, port)] = wire(first + port, member % lanes_);
        wiring_.full_of[netlist_.input(block, port)] = wire(first + ports + port, member % lanes_);
      }
    }
    wiring_.batches.push_back({groups, wiring_.wire_vectors, {}});
    wiring_.wire_vectors += groups * 2 * ports;
  }

  void tap_endpoints() {
    const std::size_t count = netlist_.endpoints();
    for (std::size_t first = 0; first < count; first += lanes_) {
      taps_.add_taps(wiring_.endpoint_taps, count - first, [&](std::size_t lane) {
        return wiring_.full_of[netlist_.sources[first + lane]];
      });
      taps_.add_taps(wiring_.endpoint_taps, count - first, [&](std::size_t lane) {
        return wiring_.flit_of[netlist_.sinks[first + lane]];
      });
    }
  }

  void tap_blocks(std::size_t type) {
    const std::vector<BlockId>& members = members_[type];
    std::vector<Tap>& taps = wiring_.batches[type].taps;
    const Port ports = netlist_.types[type].ports;
    for (std::size_t first = 0; first < members.size(); first += lanes_) {
      const auto block = [&](std::size_t lane) { return members[first + lane]; };
      for (Port port = 0; port < ports; ++port) {
        taps_.add_taps(taps, members.size() - first, [&](std::size_t lane) {
          return wiring_.flit_of[netlist_.input(block(lane), port)];
        });
      }
      for (Port port = 0; port < ports; ++port) {
        taps_.add_taps(taps, members.size() - first, [&](std::size_t lane) {
          return wiring_.full_of[netlist_.output(block(lane), port)];
        });
      }
    }
  }

  void list_parts() {
    wiring_.lane_bits = floor_log2(lanes_);
    wiring_.endpoint_words = divide_up(netlist_.endpoints(), 64);
    const std::size_t groups = wiring_.endpoint_groups;
    const std::size_t groups_in_word = 64 / lanes_;
    for (std::size_t vector = 0; vector < 2 * groups; ++vector)
      wiring_.writers.push_back(static_cast<std::uint32_t>(vector % groups / groups_in_word));
    const Tap* tap = wiring_.endpoint_taps.data();
    for (std::uint32_t word = 0; word < wiring_.endpoint_words; ++word)
      tap = add_part(0, word, tap, 2 * std::min(groups_in_word, groups - word * groups_in_word));

    for (std::uint32_t batch = 0; batch < wiring_.batches.size(); ++batch) {
      const std::size_t vectors = std::size_t{2} * netlist_.types[batch].ports;
      tap = wiring_.batches[batch].taps.data();
      for (std::uint32_t group = 0; group < wiring_.batches[batch].groups; ++group) {
        const auto part = static_cast<std::uint32_t>(wiring_.parts.size());
        wiring_.writers.insert(wiring_.writers.end(), vectors, part);
        tap = add_part(batch, group, tap, vectors);
      }
    }
  }

  /// It reads so many vectors. Returns the next part's taps.
  const Tap* add_part(std::uint32_t batch, std::uint32_t index, const Tap* taps,
                      std::size_t vectors) {
    wiring_.parts.push_back({batch, index, taps, end_of_taps(taps, vectors)});
    return wiring_.parts.back().taps_end;
  }

  WireIndex wire(std::size_t vector, std::size_t lane) const {
    return static_cast<WireIndex>(vector * lanes_ + lane);
  }

  const Netlist& netlist_;
  std::size_t lanes_;
  std::vector<std::vector<BlockId>> members_;  // by block type
  Wiring wiring_;
  TapPlanner taps_{lanes_, wiring_.patterns};
};

}  // namespace

Wiring plan_wiring(const Netlist& netlist, std::size_t lanes) {
  return WiringPlanner{netlist, lanes}.plan();
}

ProbeWiring plan_probe(const Wiring& wiring, std::size_t lanes) {
  const std::size_t channels = wiring.flit_of.size();
  ProbeWiring probe{divide_up(channels, lanes), {}, {}};
  TapPlanner planner{lanes, probe.patterns};
  for (std::size_t first = 0; first < channels; first += lanes) {
    for (const std::vector<WireIndex>* wires : {&wiring.full_of, &wiring.flit_of}) {
      planner.add_taps(probe.taps, channels - first,
                       [&](std::size_t lane) { return (*wires)[first + lane]; });
    }
  }
  return probe;
}

}  // namespace weft::fast
