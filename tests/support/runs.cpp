#include "support/runs.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "weft/tb/simulation.h"

namespace weft::test {
namespace {

std::string pick(std::mt19937_64& random, const std::vector<std::string>& choices) {
  return choices[random() % choices.size()];
}

}  // namespace

Settings settings_of(const std::string& words) {
  const std::vector<std::string> list = split(words, " ");
  std::vector<Assignment> options;
  for (std::size_t index = 1; index < list.size(); index += 2) {
    const auto earlier = std::find_if(options.begin(), options.end(),
                                      [&](const Assignment& a) { return a.place == list[index]; });
    if (earlier == options.end()) {
      options.push_back({list[index].substr(2), {list.at(index + 1)}, list[index]});
    } else {
      earlier->values.push_back(list.at(index + 1));
    }
  }
  return read_settings(list[0], options);
}

RunResult simulate(const std::string& words) { return Simulation{settings_of(words)}.run(); }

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

std::string random_traffic(std::uint64_t seed) {
  std::mt19937_64 random{~seed};
  std::string options = fmt::format(" --seed {} --warmup 50 --cycles 400", seed);
  options += " --traffic " +
             pick(random, {"uniform", "uniform", "bitrev", "bitcomp", "shuffle", "tornado",
                           "neighbor", "randperm", "hotspot --hotspot 1 --hotspot-fraction 0.3"});
  options += " --load " + pick(random, {"0.004", "0.1", "0.3", "0.6", "1"});
  options += " --packet-flits " + pick(random, {"1", "2", "4", "1,3,11", "1:9,24:1"});
  options += " --burst " + pick(random, {"1", "1", "5"});
  return options + " --sink-stall " + pick(random, {"0", "0.2", "0.6 --stall-cycles 7"});
}

}  // namespace weft::test
