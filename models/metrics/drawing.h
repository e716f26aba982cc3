#pragma once

#include <string>

#include "weft/topology/network.h"

// Both throw InputError if the network is too large to draw.
namespace weft {

/// For Graphviz, with every position pinned. Switch 3 is the node `s3`.
std::string draw_dot(const Network& network, const std::string& title);

/// A picture that needs no other file.
std::string draw_svg(const Network& network, const std::string& title);

}  // namespace weft
