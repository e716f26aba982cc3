#include <sys/resource.h>

#include <regex>

#include "support/catch.h"
#include "support/program.h"
#include "support/runs.h"
#include "weft/base/input_file.h"
#include "weft/tb/usable_memory.h"
#include "weft/topology/families/families.h"

namespace weft::test {
namespace {

long children_peak_kb() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return usage.ru_maxrss;
}

TEST_CASE("a step past a limit is refused with the figure that the manual has", "[limits]") {
  const auto [words, limit] = GENERATE(table<std::string, std::string>({
      {"run ring:1048577", "1048576"},
      {"run benes:131072", "65536"},
      {"info complete:5794", "16777216"},
      {"run omega:1048576,depth=52", "1073741824"},
      {"run crossbar:65", "64"},
      {"run de-bruijn:32768", "268435456"},
      {"run omega:8 --packet-flits 65537", "65536"},
      {"run omega:8 --cycles 1000000000000001", "1000000000000000"},
      {"run big.toml", "268435456"},
      {"run /dev/zero", "268435456"},
      {"run afn:4097", "4096"},
      {"program barrier ring:16385", "16384"},
      {"program all-to-all ring:2049", "2048"},
      {"fnn design --nodes 262145 --ports 48 --pairs ring", "262144"},
      {"fnn design --nodes 2049 --ports 48", "2048"},
      {"fnn design --nodes 8 --ports 1025", "1024"},
      {"emit ring:43691 -o x", "131072"},
      {"info ring:2049 --svg x.svg", "2048"},
  }));
  CAPTURE(words);
  const Scratch scratch;
  scratch.shell("truncate -s 268435457 big.toml");
  CHECK_THAT(refusal(scratch, words), mentions(limit));
  const std::string with_commas = std::regex_replace(limit, std::regex{"\\d(?=(\\d{3})+$)"}, "$&,");
  CHECK_THAT(read_file(WEFT_SOURCE_FOLDER "/docs/limits.md"), mentions(" " + with_commas + " "));
}

TEST_CASE("under a memory cap a fabric that is too large is refused before it is made",
          "[limits]") {
  const auto [words, message] = GENERATE(table<std::string, std::string>({
      {"run complete:1000000", "the limit is"},
      {"run mesh:99999x99999", "over 1048576 endpoints"},
      {"run omega:1048576 --engine rtl", "or the fast engine"},
      {"cosim omega:65536", "or the fast engine"},
      {"run hypercube:1048576", "there are 1.0 GB"},
      {"sweep fat-tree:1048576", "there are 1.0 GB"},
      {"info complete:5000", "there are 1.0 GB"},
      {"info omega:524288", "there are 1.0 GB"},
      {"emit omega:1048576 -o x", "131072 blocks"},
      {"emit de-bruijn:8192 -o x", "16777216 routing entries"},
      {"program barrier ring:2048", "stacks"},
      {"route butterfly:1048576 0 1", "there are 1.0 GB"},
  }));
  CAPTURE(words);
  const Outcome outcome = Scratch{}.shell("ulimit -v 1000000; weft " + words);
  CHECK(outcome.exit_status == 2);
  CHECK_THAT(outcome.err, mentions(message));
  CHECK(children_peak_kb() < 60'000);
}

TEST_CASE("no family has fewer arcs than it says beforehand", "[limits]") {
  const FabricSpec spec = settings_of(GENERATE(from_range(small_fabrics()))).fabric;
  if (spec.family->least_arcs == nullptr) return;
  CAPTURE(name_of(spec));
  CHECK(spec.family->least_arcs(spec) <= spec.family->build(spec).arcs.size());
}

TEST_CASE("a batch job may use the least that any group above it allows", "[limits]") {
  const Scratch root;
  root.write("proc/self/cgroup", "0::/jobs/7/step\n");
  root.write("sys/fs/cgroup/jobs/memory.max", "900000\n");
  root.write("sys/fs/cgroup/jobs/7/memory.max", "700000\n");
  root.write("sys/fs/cgroup/jobs/7/step/memory.max", "max\n");
  CHECK(usable_memory_bytes(root / "") == 700000);
  root.write("proc/self/cgroup", "5:cpu,cpuacct:/\n4:memory:/docker/1f\n");
  root.write("sys/fs/cgroup/memory/memory.limit_in_bytes", "500000\n");
  CHECK(usable_memory_bytes(root / "") == 500000);
}

TEST_CASE("saturation is a result and its memory does not grow with time", "[limits]") {
  const auto peak_kb_after = [](const std::string& cycles) {
    const json result =
        weft_json(Scratch{}, "run omega:16 --load 1 --packet-flits 1 --cycles " + cycles);
    CHECK(result["status"] == "saturated");
    CHECK(result["latency"].is_null());
    return children_peak_kb();
  };
  const auto short_run = peak_kb_after("1e4");
  CHECK(peak_kb_after("2e6") < short_run + 2000);
}

TEST_CASE("a conflict that straddles cycle 2^32 is the same as one at the start", "[limits]") {
  const std::string words = GENERATE("omega:8", "omega:8 --engine systemc", "ring:8,link-stages=2");
  const auto run_from = [&](Cycle start) {
    const std::string at = "@" + std::to_string(start);
    return weft_json(Scratch{}, "run " + words + " --send 2:7" + at + " --send 6:4" + at +
                                    " --send 3:7" + at + " --vcd w.vcd");
  };
  constexpr Cycle late = (Cycle{1} << 32) - 2;
  json early = run_from(0);
  REQUIRE_FALSE(early["blocking"].empty());
  for (json& event : early["blocking"]) event["cycle"] = event["cycle"].get<Cycle>() + late;
  const json result = run_from(late);
  CHECK(result["blocking"] == early["blocking"]);
  CHECK(result["latency"] == early["latency"]);
  CHECK(result["cycles"] == early["cycles"].get<Cycle>() + late);
}

TEST_CASE("the largest Benes network, whose header fills a narrow lane, delivers", "[limits]") {
  CHECK(simulate("benes:65536,depth=1 --send 5:60000 --packet-flits 1").latency.value().max == 31);
}

}  // namespace
}  // namespace weft::test
