#include "weft/tb/settings/level.h"

#include <fmt/format.h>

namespace weft {
namespace {

/// A trace or flows replace these keys. As options they override a file's; otherwise both are
/// refused.
void keep_one_kind_of_traffic(Level& chosen, const Level& options) {
  for (const std::string_view file : {"trace", "flows"}) {
    for (const std::string_view name : {"flows", "send", "traffic", "load", "packet-flits", "burst",
                                        "hotspot", "hotspot-fraction", "warmup", "cycles"}) {
      const bool is_window = name == "warmup" || name == "cycles";
      if (!sets(chosen, file) || !sets(chosen, name) || name == file ||
          (is_window && file == "flows"))
        continue;
      const auto other = chosen.find(&find_named("key", name, keys()));
      if (!sets(options, file) || sets(options, name))
        throw InputError(fmt::format("{}: {} has no effect beside {}; remove one",
                                     other->second.place, name, file));
      chosen.erase(other);
    }
  }
}

}  // namespace

void add(Level& level, const Assignment& given) {
  at_place(given.place, [&] {
    const Key& key = find_named("key", given.key, keys());
    if (key.arity != Arity::Many) given.value();
    const auto [entry, is_new] = level.emplace(&key, given);
    if (!is_new && key.arity == Arity::Many && entry->second.place == given.place) {
      entry->second.values.push_back(given.values.at(0));  // repeated in a spec
    } else if (!is_new) {
      throw InputError(fmt::format("{} is set twice; remove one", key.name));
    }
  });
}

bool sets(const Level& level, std::string_view name) {
  return level.count(&find_named("key", name, keys())) != 0;
}

Level choose_among(const std::vector<Level>& levels) {
  const Level& strongest = levels.back();
  Level chosen;
  for (const Level& level : levels) {
    for (const auto& [key, given] : level) chosen.insert_or_assign(key, given);
  }
  // An option for one kind of waveform overrides a file's for the other.
  for (const auto& [kind, other] : {std::pair{"vcd", "fst"}, {"fst", "vcd"}}) {
    if (sets(strongest, kind) && !sets(strongest, other))
      chosen.erase(&find_named("key", other, keys()));
  }
  // Options that ask for random traffic override a file's packets.
  for (const char* packets : {"send", "trace", "flows"}) {
    if (!sets(strongest, packets) && (sets(strongest, "traffic") || sets(strongest, "load")))
      chosen.erase(&find_named("key", packets, keys()));
  }
  keep_one_kind_of_traffic(chosen, strongest);
  return chosen;
}

}  // namespace weft
