#include "weft/tb/verify/shrink.h"

#include <algorithm>

#include "weft/tb/verify/episode_edits.h"

namespace weft {
namespace {

// In simulated cycles. A new instance costs about as much as some hundreds.
constexpr Cycle most_effort = 6'000'000;
constexpr Cycle effort_of_a_trial = 300;

class Shrinker {
 public:
  Shrinker(const Rig& rig, FailingCase& best) : rig_(rig), best_(best) {}

  void shrink() {
    for (bool has_shrunk = true; has_shrunk && has_effort_left();) {
      const unsigned before = successes_;
      remove_chunks([](Stimulus & stimulus) -> auto& { return stimulus.episodes; });
      for (episode_ = episodes().size(); episode_-- > 0;) shrink_episode();
      has_shrunk = successes_ != before;
    }
  }

 private:
  bool has_effort_left() const { return effort_ < most_effort; }
  const std::vector<Episode>& episodes() const { return best_.stimulus.episodes; }

  /// An earlier episode may come to fail first, and then those after it are gone.
  const Episode& current() {
    episode_ = std::min(episode_, episodes().size() - 1);
    return episodes()[episode_];
  }

  void shrink_episode() {
    const auto in_episode = [this](auto Episode::*list) {
      return [ this, list ](Stimulus & stimulus) -> auto& {
        current();
        return stimulus.episodes[episode_].*list;
      };
    };
    for (const auto flag : {&Episode::has_lazy_sinks, &Episode::withdraws}) {
      if (current().*flag) try_edit([&](Episode& episode) { episode.*flag = false; });
    }
    if (current().reset_cycle != never)
      try_edit([](Episode& episode) { episode.reset_cycle = never; });
    if (current().audit) try_edit([](Episode& episode) { episode.audit.reset(); });
    remove_chunks(in_episode(&Episode::packets));
    remove_chunks(in_episode(&Episode::stalls));
    for (const EditKind kind : edit_kinds) {
      for (std::size_t index = 0; has_effort_left();) {
        const std::vector<Edit> edits = kind(current(), rig_);
        while (index < edits.size() && !try_edit(edits[index])) ++index;
        if (index >= edits.size()) break;
      }
    }
  }

  /// Halves, then quarters, and so on down to single items, from the end.
  template <class ListOf>
  void remove_chunks(ListOf list_of) {
    const auto size = [&] { return list_of(best_.stimulus).size(); };
    for (std::size_t chunk = size(); chunk > 0; chunk = std::min(chunk / 2, size())) {
      for (std::size_t end = size(); end > 0 && has_effort_left();) {
        const std::size_t start = end - std::min(end, chunk);
        Stimulus trial = best_.stimulus;
        auto& list = list_of(trial);
        list.erase(list.begin() + static_cast<std::ptrdiff_t>(start),
                   list.begin() + static_cast<std::ptrdiff_t>(end));
        attempt(std::move(trial));
        end = std::min(start, size());
      }
    }
  }

  bool try_edit(const Edit& edit) {
    Stimulus trial = best_.stimulus;
    current();
    edit(trial.episodes[episode_]);
    return attempt(std::move(trial));
  }

  bool attempt(Stimulus trial) {
    if (!has_effort_left()) return false;
    Session session{rig_, trial.power_on};
    const std::optional<Fault> fault = session.play(trial.episodes);
    effort_ += effort_of_a_trial + session.bench().tally().cycles;
    for (const Episode& episode : trial.episodes) effort_ += episode.packets.size() / 4;
    if (!fault) return false;
    trial.episodes.resize(fault->episode + 1);
    best_ = {std::move(trial), *fault};
    ++successes_;
    return true;
  }

  const Rig& rig_;
  FailingCase& best_;
  std::size_t episode_ = 0;
  Cycle effort_ = 0;
  unsigned successes_ = 0;
};

/// Gives each packet the cycle in which it was in fact offered, so that it keeps its timing when
/// those before it go, and leaves out those that never were.
void pin_timing(const Sources& sources, bool has_started, Episode& episode) {
  std::vector<PlannedPacket> offered;
  for (PacketIndex index = 0; has_started && index < episode.packets.size(); ++index) {
    const Cycle cycle = sources.progress(index).first_offered;
    if (cycle != never) offered.emplace_back(episode.packets[index]).cycle = cycle;
  }
  std::stable_sort(offered.begin(), offered.end(),
                   [](const auto& a, const auto& b) { return a.cycle < b.cycle; });
  episode.packets = std::move(offered);
}

void pin_timing(const Rig& rig, FailingCase& failing) {
  Session session{rig, failing.stimulus.power_on};
  Stimulus pinned = failing.stimulus;
  for (Episode& episode : pinned.episodes) {
    const std::optional<Fault> fault = session.play(episode);
    // After an audit, the bench has that in place of the episode.
    if (!episode.audit) pin_timing(session.bench().sources(), !fault || fault->cycle, episode);
    if (fault) break;
  }
  if (const std::optional<Fault> fault = Session{rig, pinned.power_on}.play(pinned.episodes)) {
    pinned.episodes.resize(fault->episode + 1);
    failing = {std::move(pinned), *fault};
  }
}

}  // namespace

FailingCase shrink(const Rig& rig, FailingCase failing) {
  pin_timing(rig, failing);
  Shrinker{rig, failing}.shrink();
  pin_timing(rig, failing);
  return failing;
}

}  // namespace weft
