#include "support/random_fabric.h"

#include <fmt/format.h>

#include <random>

#include "support/runs.h"

namespace weft::test {
namespace {

std::string pick(std::mt19937_64& random, const std::vector<std::string>& choices) {
  return choices[random() % choices.size()];
}

/// A tree, so that it is in one piece, and some links more.
std::string random_graph(std::mt19937_64& random) {
  std::string links;
  const std::uint64_t routers = 3 + random() % 12;
  for (std::uint64_t router = 1; router < routers; ++router) {
    const std::uint64_t parent = random() % router;
    links += fmt::format("[{}, {}, {}], ", parent, router, random() % 2);
    if (parent + 1 < router) links += fmt::format("[{}, {}], ", router - 1, router);
  }
  return "links = [" + links + "]";
}

/// Switches in a ring, each sharing a node with the next.
std::string random_fnn(std::mt19937_64& random) {
  std::string switches;
  const std::uint64_t step = 1 + random() % 3;
  const std::uint64_t nodes = step * (3 + random() % 3);
  for (std::uint64_t first = 0; first < nodes; first += step) {
    switches += "[";
    for (std::uint64_t node = first; node <= first + step; ++node)
      switches += fmt::format("{}, ", node % nodes);
    switches += "], ";
  }
  return "pairs = 'ring'\nswitches = [" + switches + "]";
}

/// The sizes of each family, or how to write its file.
struct FamilyDraw {
  std::string name;
  std::vector<std::string> sizes;
  std::string (*file_text)(std::mt19937_64&) = nullptr;
};

const std::vector<FamilyDraw> family_draws{
    {"omega", {"2", "16", "64"}},
    {"butterfly", {"2", "8", "16"}},
    {"baseline", {"4", "32"}},
    {"benes", {"4", "16", "32"}},
    {"bus", {"2", "5", "9"}},
    {"tdm-bus", {"2", "3", "6"}},
    {"afn", {"2", "7", "16,fan-in=2", "33,fan-in=5,group=0-4,group=9-30"}},
    {"fly", {"9,radix=3", "16,radix=4", "27,radix=3"}},
    {"clos", {"6,n=2,m=3", "9", "12,n=3,m=2"}},
    {"crossbar", {"2", "5", "9"}},
    {"star", {"3", "6"}},
    {"complete", {"3", "5", "5,fail-link=0:1"}},
    {"linear", {"2", "7"}},
    {"ring", {"3", "6", "11", "8,fail-link=2:3"}},
    {"mesh", {"2x2", "5x3", "3x2x2", "4x4,fail-link=5:6"}},
    {"torus", {"3x3", "5x4", "6x2"}},
    {"hypercube", {"4", "16", "8,fail-link=0:1"}},
    {"tree", {"4", "16"}},
    {"fat-tree", {"8", "9,radix=3", "16,radix=4"}},
    {"mesh-of-trees", {"2x2", "4x4"}},
    {"ccc", {"8", "24"}},
    {"wrapped-butterfly", {"8", "24"}},
    {"shuffle-exchange", {"8", "16"}},
    {"de-bruijn", {"8", "16"}},
    {"graph", {}, random_graph},
    {"fnn", {}, random_fnn},
};

}  // namespace

std::string random_hardware(std::uint64_t seed, unsigned most_address_bits) {
  std::mt19937_64 random{seed};
  std::string spec = pick(random, {"omega", "butterfly", "fly", "baseline"});
  spec += fmt::format(":{}", 2 << random() % most_address_bits);
  spec += ",depth=" + pick(random, {"1", "2", "3", "4", "5", "8", "9", "19"});
  spec += ",width=" + pick(random, {"8", "13", "32", "64", "65", "200", "257", "512"});
  spec += ",arbiter=" + pick(random, {"round-robin", "round-robin", "fixed"});
  spec += ",link-stages=" + pick(random, {"0", "0", "1", "3"});
  return spec + ",endpoint-stages=" + pick(random, {"0", "0", "0", "1"});
}

// Few widths and depths, since each distinct block takes a build.
std::string random_fabric(std::uint64_t seed, const Scratch& folder) {
  std::mt19937_64 random{seed};
  const FamilyDraw& family = family_draws[seed % family_draws.size()];
  std::string fabric = folder / "fabric.toml";
  if (family.file_text != nullptr) {
    folder.write("fabric.toml", family.file_text(random));
  } else {
    fabric = family.name + ":" + pick(random, family.sizes);
  }
  if (family.name == "afn") return fabric + " --width " + pick(random, {"16", "45"});
  fabric += pick(random, {"", " --depth 1", " --depth 3 --width 72"});
  if (contains(family.name, "bus")) return fabric;
  fabric += pick(random, {"", "", " --link-stages 1", " --link-stages 1 --endpoint-stages 1"});
  const Netlist netlist = build_netlist(settings_of(fabric).fabric);
  if (netlist.switch_kind() != BlockKind::Router)
    return fabric + pick(random, {"", " --arbiter fixed"});
  return fabric + fmt::format(" --vcs {}", netlist.vcs + random() % 2);
}

std::string random_traffic(std::uint64_t seed, const std::string& fabric) {
  std::mt19937_64 random{~seed};
  std::string options = fmt::format(" --seed {} --warmup 50 --cycles 400", seed);
  if (starts_with(fabric, "afn"))
    return options + " --load " + pick(random, {"0.02", "0.3", "1"}) + " --sink-stall " +
           pick(random, {"0", "0.5"});
  std::vector<std::string> patterns{"uniform",  "uniform",
                                    "tornado",  "neighbor",
                                    "randperm", "hotspot --hotspot 1 --hotspot-fraction 0.3"};
  if (is_power_of_two(settings_of(fabric).fabric.endpoints)) {
    patterns.insert(patterns.end(), {"bitrev", "bitcomp", "shuffle"});
  }
  options += " --traffic " + pick(random, patterns);
  options += " --load " + pick(random, {"0.004", "0.1", "0.3", "0.6", "1"});
  options += " --packet-flits " + pick(random, {"1", "2", "4", "1,3,11", "1:9,24:1"});
  options += " --burst " + pick(random, {"1", "1", "5"});
  options += " --sink-stall " + pick(random, {"0", "0.2", "0.6 --stall-cycles 7"});
  return options + pick(random, {"", "", "", "", " --outstanding 3 --reply-flits 2"});
}

}  // namespace weft::test
