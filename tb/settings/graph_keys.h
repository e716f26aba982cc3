#pragma once

#include <array>
#include <string_view>

#include "weft/tb/settings/settings.h"

namespace weft {

/// The keys of a TOML file that give a graph of the user's own.
inline constexpr std::array<std::string_view, 3> graph_keys{"links", "one-way-links", "endpoints"};

/// Adds what `graph_keys[key]` lists to the graph. Throws InputError with the item's line.
void add_to_graph(CustomGraph& graph, std::size_t key, const Assignment& given);

/// "3:4" or "3-4", and if `may_have_stages`, a third number too. Throws InputError.
Edge parse_edge(const std::string& text, bool may_have_stages);

}  // namespace weft
