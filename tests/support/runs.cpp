#include "support/runs.h"

#include <algorithm>

#include "support/scratch.h"
#include "weft/tb/simulation.h"

namespace weft::test {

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

const std::vector<std::string>& small_fabrics() {
  static const Scratch folder;
  // An FNN of five switches in a ring, so that some pairs are relayed twice.
  static const std::string fnn = [] {
    folder.write("fnn.toml",
                 "pairs = 'ring'\nswitches = [[0, 1, 2], [2, 3], [3, 4, 5], [5, 6], [6, 0]]");
    return (folder / "fnn.toml").string();
  }();
  static const std::vector<std::string> fabrics{"omega:8",
                                                "butterfly:4",
                                                "baseline:4",
                                                "fly:9,radix=3",
                                                "benes:8",
                                                "clos:6,n=2,m=3,vcs=2",
                                                "crossbar:3",
                                                "bus:5",
                                                "tdm-bus:3,depth=2",
                                                "star:11",
                                                "complete:4",
                                                "linear:3,endpoint-stages=1",
                                                "ring:7,link-stages=2,vcs=3",
                                                "mesh:3x2x2,vcs=2,width=100",
                                                "torus:6x5,vcs=4,depth=3",
                                                "hypercube:8,depth=2",
                                                "tree:8",
                                                "fat-tree:9,radix=3,vcs=2",
                                                "mesh-of-trees:4x2",
                                                "ccc:24",
                                                "wrapped-butterfly:24,vcs=5",
                                                "shuffle-exchange:16",
                                                "de-bruijn:16",
                                                "torus:4x4,fail-link=0:1,fail-link=5:9",
                                                "benes:8,fail-link=0:4",
                                                fnn};
  return fabrics;
}

}  // namespace weft::test
