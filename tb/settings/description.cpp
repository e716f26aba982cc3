#include "weft/tb/settings/description.h"

#include <fmt/format.h>

#include <optional>

#include "weft/tb/settings/fnn_file.h"
#include "weft/tb/settings/graph_keys.h"
#include "weft/tb/settings/toml_file.h"
#include "weft/topology/families/families.h"

namespace weft {
namespace {

constexpr std::string_view fabric_key = "fabric";

Description read_spec(const std::string& spec, const std::string& place) {
  const std::vector<std::string> parts = split(spec, ",");
  const FabricSpec fabric = at_place(place, [&] {
    const std::vector<std::string> family_and_size = split(parts[0], ":");
    if (family_and_size.size() != 2) {
      throw InputError("a fabric is FAMILY:SIZE, such as omega:8, or a TOML file");
    }
    // The family first, since an unknown one's size may well be of another form.
    const Family& family = find_named("family", family_and_size[0], families);
    std::vector<std::uint64_t> sides;
    const bool is_hex = family_and_size[1].substr(0, 2) == "0x";
    for (const std::string& side : split(family_and_size[1], is_hex ? "" : "xX")) {
      sides.push_back(parse_count(side));
    }
    return FabricSpec{family.name, sides};
  });
  Level level;
  for (auto part = parts.begin() + 1; part != parts.end(); ++part) {
    const std::vector<std::string> pair = split(*part, "=");
    if (pair.size() != 2) {
      throw InputError(
          fmt::format("{}: {} is not a setting; write KEY=VALUE", place, quote(*part)));
    }
    add(level, {pair[0], {pair[1]}, place});
  }
  for (const auto& [key, given] : level) {
    if (key->group != KeyGroup::Hardware && key->group != KeyGroup::Afn) {
      throw InputError(
          fmt::format("{0}: {1} is not part of the hardware; use --{1}", place, key->name));
    }
  }
  return {fabric, place, {level}};
}

Description read_file_description(const std::string& path) {
  std::optional<Description> description;
  std::optional<CustomGraph> graph;
  Assignments wiring;
  Level level;
  std::vector<std::string_view> names{graph_keys.begin(), graph_keys.end()};
  names.insert(names.end(), fnn_keys.begin(), fnn_keys.end());
  names.push_back(fabric_key);
  for (const Key& key : keys()) names.push_back(key.name);
  const TomlTable file = read_toml_file(path);
  for (const Assignment& given : file.flat_values()) {
    const std::size_t key =
        at_place(given.place, [&] { return index_of_name("key", given.key, names); });
    if (key < graph_keys.size()) {
      add_to_graph(graph ? *graph : graph.emplace(), key, given);
    } else if (key < graph_keys.size() + fnn_keys.size()) {
      wiring.push_back(given);
    } else if (names[key] != fabric_key) {
      add(level, given);
    } else if (description || given.values.size() != 1) {
      throw InputError(fmt::format("{}: a file has one fabric; remove the others", given.place));
    } else {
      description = read_spec(given.values[0], given.place);
    }
  }
  if (description && graph) {
    throw InputError(
        fmt::format("{}: there is a fabric and a graph too; remove one", graph->place));
  }
  if (!wiring.empty() && (description || graph)) {
    throw InputError(fmt::format("{}: {} is for an FNN, and there is a {} too; remove one",
                                 wiring.front().place, wiring.front().key,
                                 graph ? "graph" : "fabric"));
  }
  if (!wiring.empty()) return {FabricSpec{read_fnn_wiring(wiring, path)}, "", {level}};
  if (graph) return {FabricSpec{*graph}, "", {level}};
  if (!description) {
    throw InputError(fmt::format(
        "{}: there is no fabric; add a line such as fabric = \"omega:8\" or links = [[0, 1]]",
        path));
  }
  description->levels.push_back(level);
  return *description;
}

/// A spec has a colon and a path seldom does, but a file that exists is never taken for a spec.
bool names_a_file(const std::string& fabric) {
  std::error_code no_such_file;
  const bool looks_like_a_path = fabric.find_first_of("./") < fabric.find(':');
  return looks_like_a_path || std::filesystem::is_regular_file(fabric, no_such_file);
}

}  // namespace

Description read_description(const std::string& fabric) {
  return names_a_file(fabric) ? read_file_description(fabric) : read_spec(fabric, fabric);
}

}  // namespace weft
