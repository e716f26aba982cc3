#pragma once

#include <filesystem>
#include <string>

#include "weft/tb/design/port_map.h"
#include "weft/tb/verify/stimulus.h"

namespace weft {

/// A stimulus as the text of a TOML file, under a comment of one line.
std::string replay_text(const Stimulus& stimulus, const PortMap& ports, const std::string& comment);

/// Throws InputError, also if the stimulus does not suit these ports.
Stimulus read_replay(const std::filesystem::path& path, const PortMap& ports);

}  // namespace weft
