#include "weft/tb/verify/replay.h"

#include <fmt/format.h>

#include <algorithm>

#include "weft/tb/settings/toml_file.h"

namespace weft {
namespace {

constexpr std::array<Named<bridge::Fill>, 2> fill_names{
    {{"ones", bridge::Fill::Ones}, {"random", bridge::Fill::Random}}};
constexpr std::array<Role, 7> stored_fields{Role::Dest, Role::Data, Role::Keep,  Role::Strb,
                                            Role::Id,   Role::User, Role::Source};
constexpr Cycle max_cycles = 100'000'000;

/// One value stands for all the beats, except that of the data, which counts them.
template <class TextOf>
std::string beats_key(std::string_view key, const PlannedPacket& packet, TextOf text_of) {
  std::vector<std::string> texts;
  texts.reserve(packet.beats.size());
  for (const Beat& beat : packet.beats) texts.push_back(text_of(beat));
  const bool is_one = key != "data" && std::equal(texts.begin() + 1, texts.end(), texts.begin());
  if (is_one && texts[0] == "0") return "";
  return fmt::format(", {} = {}", key,
                     is_one ? texts[0] : fmt::format("[{}]", fmt::join(texts, ", ")));
}

std::string place_keys(std::string_view port_key, unsigned port, unsigned vc, Cycle cycle) {
  return fmt::format("{} = {}, {}cycle = {}", port_key, port,
                     vc > 0 ? fmt::format("vc = {}, ", vc) : "", cycle);
}

std::string episode_text(const Episode& episode, const PortMap& ports) {
  std::string text = "  { ";
  if (episode.has_lazy_sinks) text += "lazy-sinks = true, ";
  if (episode.withdraws) text += "withdraws = true, ";
  if (episode.reset_cycle != never) text += fmt::format("reset-cycle = {}, ", episode.reset_cycle);
  if (const std::optional<Audit>& audit = episode.audit) {
    text += fmt::format("audit = {{ input = {}, output = {}, vc = {} }}, ", audit->input,
                        audit->output, audit->vc);
  }
  text += "packet = [\n";
  for (const PlannedPacket& packet : episode.packets) {
    text += "    { " + place_keys("input", packet.input, packet.vc, packet.cycle);
    for (const Role field : stored_fields) {
      if (!ports.inputs.has(field)) continue;
      text += beats_key(name_of(field), packet,
                        [&](const Beat& beat) { return '"' + hex_of(beat.flit, field) + '"'; });
    }
    text +=
        beats_key("gap", packet, [](const Beat& beat) { return fmt::to_string(beat.gap_cycles); }) +
        " },\n";
  }
  text += "  ], stall = [\n";
  for (const Stall& stall : episode.stalls) {
    text += fmt::format("    {{ {}, cycles = {} }},\n",
                        place_keys("output", stall.output, stall.vc, stall.cycle), stall.cycles);
  }
  return text + "  ] },\n";
}

/// A table's values, by the name of each key that it may have.
class Keys {
 public:
  Keys(const TomlTable& table, const std::vector<std::string_view>& names) {
    for (const Assignment& given : table.values) {
      given_[at_place(given.place, [&] { return names[index_of_name("key", given.key, names)]; })] =
          &given;
    }
  }

  bool has(std::string_view name) const { return given_.count(name) != 0; }

  template <class Read>
  void with(std::string_view name, Read read) const {
    const auto found = given_.find(name);
    if (found != given_.end()) at_place(found->second->place, [&] { read(*found->second); });
  }

  template <class Number>
  void number(std::string_view name, Number& number, std::uint64_t max) const {
    with(name, [&](const Assignment& given) {
      require_range(name, parse_count(given.value()), 0, max);
      number = static_cast<Number>(parse_count(given.value()));
    });
  }

  void flag(std::string_view name, bool& flag) const {
    with(name, [&](const Assignment& given) {
      flag = find_named("value", given.value(), flag_names).value;
    });
  }

 private:
  std::map<std::string_view, const Assignment*> given_;
};

PlannedPacket read_packet(const TomlTable& table, const PortMap& ports) {
  std::vector<std::string_view> names{"input", "vc", "cycle", "gap"};
  for (const Role field : stored_fields) names.push_back(name_of(field));
  const Keys keys{table, names};
  PlannedPacket packet;
  keys.number("input", packet.input, ports.inputs.size() - 1);
  keys.number("vc", packet.vc, ports.vcs - 1);
  keys.number("cycle", packet.cycle, max_cycles);
  const Beat whole{ports.whole_beat()};
  keys.with("data",
            [&](const Assignment& given) { packet.beats.assign(given.values.size(), whole); });
  at_place(table.place, [&] {
    require_range("the number of beats", packet.beats.size(), 1,
                  ports.has_packets() ? max_beats_limit : 1);
  });
  if (ports.inputs.has(Role::Dest) && !keys.has("dest"))
    throw InputError(table.place + ": the packet has no dest; add one");
  const auto for_each_beat = [&](std::string_view name, auto set) {
    keys.with(name, [&](const Assignment& given) {
      const bool is_list = given.values.size() == packet.beats.size();
      for (std::size_t beat = 0; beat < packet.beats.size(); ++beat) {
        set(packet.beats[beat], is_list ? given.values[beat] : given.value());
      }
    });
  };
  for (const Role field : stored_fields) {
    for_each_beat(name_of(field), [&](Beat& beat, const std::string& text) {
      set_hex(beat.flit, field, text, ports.inputs.bits[field]);
    });
  }
  for_each_beat("gap", [](Beat& beat, const std::string& text) {
    require_range("gap", beat.gap_cycles = parse_count(text), 0, max_cycles);
  });
  packet.beats.back().flit[Role::Last] = 1;
  return packet;
}

Stall read_stall(const TomlTable& table, const PortMap& ports) {
  const Keys keys{table, {"output", "vc", "cycle", "cycles"}};
  Stall stall;
  keys.number("output", stall.output, ports.outputs.size() - 1);
  keys.number("vc", stall.vc, ports.vcs - 1);
  keys.number("cycle", stall.cycle, max_cycles);
  keys.number("cycles", stall.cycles, max_cycles);
  return stall;
}

Audit read_audit(const TomlTable& table, const PortMap& ports) {
  const Keys keys{table, {"input", "output", "vc"}};
  Audit audit;
  keys.number("input", audit.input, ports.inputs.size() - 1);
  keys.number("output", audit.output, ports.outputs.size() - 1);
  keys.number("vc", audit.vc, ports.vcs - 1);
  return audit;
}

std::size_t kind_of(const TomlTable& table, const std::vector<std::string_view>& names) {
  return at_place(table.place, [&] { return index_of_name("table", table.name, names); });
}

Episode read_episode(const TomlTable& table, const PortMap& ports) {
  // An empty list cannot be told to be one of tables.
  const Keys keys{table, {"lazy-sinks", "withdraws", "reset-cycle", "packet", "stall"}};
  for (const char* list : {"packet", "stall"}) {
    keys.with(list, [](const Assignment& given) {
      if (!given.values.empty())
        throw InputError(given.key + " is a list of tables; write it as Weft does");
    });
  }
  Episode episode;
  keys.flag("lazy-sinks", episode.has_lazy_sinks);
  keys.flag("withdraws", episode.withdraws);
  keys.number("reset-cycle", episode.reset_cycle, max_cycles);
  std::map<std::string, std::pair<unsigned, unsigned>> lanes;  // by data
  for (const TomlTable& part : table.tables) {
    part.flat_values();
    const std::size_t kind = kind_of(part, {"packet", "stall", "audit"});
    if (kind == 1) episode.stalls.push_back(read_stall(part, ports));
    if (kind == 2) episode.audit = read_audit(part, ports);
    if (kind != 0) continue;
    const PlannedPacket& packet = episode.packets.emplace_back(read_packet(part, ports));
    const std::pair lane{packet.input, packet.vc};
    for (const Beat& beat : packet.beats) {
      const std::string data = hex_of(beat.flit, Role::Data);
      const std::string key = data + hex_of(beat.flit, Role::Keep) + hex_of(beat.flit, Role::Strb);
      if (lanes.emplace(key, lane).first->second == lane) continue;
      throw InputError(
          fmt::format("{}: another input or VC sends data {} too, so the two could not "
                      "be told apart; change one",
                      part.place, data));
    }
  }
  return episode;
}

}  // namespace

std::string replay_text(const Stimulus& stimulus, const PortMap& ports,
                        const std::string& comment) {
  std::string text = toml_comment(comment) + "version = 1\n";
  if (stimulus.power_on) {
    text += fmt::format("power-on = \"{}\"\nseed = {}\n",
                        name_in(fill_names, stimulus.power_on->fill), stimulus.power_on->seed);
  }
  // In brackets, so that a file that is cut short is no TOML, and cannot pass for a milder test.
  text += "episode = [\n";
  for (const Episode& episode : stimulus.episodes) text += episode_text(episode, ports);
  return text + "]\n";
}

Stimulus read_replay(const std::filesystem::path& path, const PortMap& ports) {
  const TomlTable file = read_toml_file(path);
  const Keys keys{file, {"power-on", "seed"}};
  Stimulus stimulus;
  keys.with("power-on", [&](const Assignment& given) {
    stimulus.power_on = {find_named("name", given.value(), fill_names).value};
  });
  if (stimulus.power_on) keys.number("seed", stimulus.power_on->seed, UINT32_MAX);
  for (const TomlTable& table : file.tables) {
    kind_of(table, {"episode"});
    stimulus.episodes.push_back(read_episode(table, ports));
  }
  if (stimulus.episodes.empty()) {
    throw InputError(fmt::format(
        "{}: there is no episode; give the whole of a replay that Weft saved", path.string()));
  }
  return stimulus;
}

}  // namespace weft
