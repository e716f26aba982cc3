#include "weft/tb/verify/profile.h"

#include <algorithm>
#include <cmath>

#include "weft/tb/verify/packet_maker.h"

namespace weft {
namespace {

/// Geometric, from 0 up.
Cycle draw_cycles(double mean, Random& random) {
  return mean <= 0 ? 0
                   : static_cast<Cycle>(std::log(random.fraction()) / std::log(mean / (1 + mean)));
}

class EpisodeDrawer {
 public:
  EpisodeDrawer(const Profile& profile, const PortMap& ports, const Behaviour& behaviour,
                Random& random)
      : profile_(profile),
        ports_(ports),
        behaviour_(behaviour),
        random_(random),
        maker_(ports, behaviour, random),
        output_cycles_(ports.outputs.size() + 1) {
    for (const auto& [input, output] : behaviour.routes.pairs()) {
      if ((profile.inputs >> input & 1) == 0) continue;
      if (senders_.empty() || senders_.back().input != input)
        senders_.push_back({input, {}, output});
      senders_.back().outputs.push_back(output);
    }
  }

  Episode draw() {
    episode_.has_lazy_sinks = profile_.has_lazy_sinks;
    episode_.withdraws = profile_.withdraws;
    episode_.audit = profile_.audit;
    // It is long enough when the busiest port has that much to do.
    while (!senders_.empty() && busiest_cycles_ < static_cast<double>(profile_.cycles)) {
      for (Sender& sender : senders_) add_packet(sender);
    }
    const auto cycles = profile_.opening_stall_cycles + static_cast<Cycle>(busiest_cycles_);
    for (unsigned output = 0; output < ports_.outputs.size(); ++output) {
      for (unsigned vc = 0; vc < ports_.vcs; ++vc) add_stalls(output, vc, cycles + cycles / 2);
    }
    if (profile_.is_cut_by_reset) episode_.reset_cycle = 1 + random_.bits() % (cycles + 1);
    return std::move(episode_);
  }

 private:
  struct Sender {
    unsigned input;
    std::vector<unsigned> outputs;
    unsigned latest;
    Cycle cycle = 0;
  };

  unsigned aim(const Sender& sender) {
    const Routes& routes = behaviour_.routes;
    if (routes.joins(sender.input, routes.dropped()) && random_.chance(profile_.drop_chance)) {
      return routes.dropped();
    }
    const auto if_joined = [&](unsigned beyond) {
      const unsigned output = (profile_.output + beyond) % ports_.outputs.size();
      return routes.joins(sender.input, output) ? output : sender.outputs.front();
    };
    switch (profile_.aim) {
      case Profile::Aim::OneOutput: return if_joined(0);
      case Profile::Aim::TwoOutputs: return if_joined(random_.below(2));
      case Profile::Aim::Shifted: return if_joined(sender.input);
      case Profile::Aim::Runs:
        if (random_.below(8) != 0) return sender.latest;
        break;
      case Profile::Aim::Uniform: break;
    }
    return random_.pick(sender.outputs);
  }

  void add_packet(Sender& sender) {
    const unsigned output = sender.latest = aim(sender);
    const unsigned beats = std::min(
        profile_.least_beats + random_.below(profile_.most_beats - profile_.least_beats + 1),
        behaviour_.max_beats);
    sender.cycle += draw_cycles(beats * (1 - profile_.load) / profile_.load, random_);
    PlannedPacket& packet = episode_.packets.emplace_back(
        maker_.make(sender.input, random_.below(ports_.vcs), output, beats, sender.cycle));
    Cycle cycles = beats;
    for (unsigned beat = 1; beat < beats && profile_.gap_chance > 0; ++beat) {
      if (!random_.chance(profile_.gap_chance)) continue;
      cycles += packet.beats[beat].gap_cycles =
          std::max(profile_.gap_cycles, 1 + draw_cycles(random_.below(8) == 0 ? 8 : 0.5, random_));
    }
    sender.cycle += cycles;
    const bool is_stalled = output < 64 && (profile_.stalled_outputs >> output & 1) != 0;
    output_cycles_[output] +=
        static_cast<double>(cycles) / (is_stalled ? 1 - profile_.stall_share : 1);
    busiest_cycles_ =
        std::max({busiest_cycles_, output_cycles_[output], static_cast<double>(sender.cycle)});
  }

  void add_stalls(unsigned output, unsigned vc, Cycle end) {
    Cycle cycle = profile_.opening_stall_cycles;
    if (cycle > 0) episode_.stalls.push_back({output, vc, 0, cycle});
    if ((profile_.stalled_outputs >> output & 1) == 0) return;
    const double mean_stall =
        std::max(profile_.mean_stall_cycles, profile_.stall_share / (1 - profile_.stall_share));
    const double mean_ready = mean_stall * (1 - profile_.stall_share) / profile_.stall_share;
    for (cycle += draw_cycles(mean_ready, random_); cycle < end;) {
      episode_.stalls.push_back({output, vc, cycle, 1 + draw_cycles(mean_stall - 1, random_)});
      cycle += episode_.stalls.back().cycles + 1 + draw_cycles(mean_ready - 1, random_);
    }
  }

  const Profile& profile_;
  const PortMap& ports_;
  const Behaviour& behaviour_;
  Random& random_;
  PacketMaker maker_;
  std::vector<Sender> senders_;
  std::vector<double> output_cycles_;
  double busiest_cycles_ = 0;
  Episode episode_;
};

}  // namespace

Episode draw_episode(const Profile& profile, const PortMap& ports, const Behaviour& behaviour,
                     Random& random) {
  return EpisodeDrawer{profile, ports, behaviour, random}.draw();
}

}  // namespace weft
