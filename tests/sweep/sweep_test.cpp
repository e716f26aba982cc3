#include <boost/property_tree/xml_parser.hpp>

#include "support/program.h"
#include "weft/base/input_file.h"
#include "weft/base/text.h"
#include "weft/tb/sweep/estimate.h"

namespace weft::test {
namespace {

TEST_CASE("a margin is Student's", "[sweep]") {
  // The standard error is sqrt(2.5 / 5), and t for 4 degrees of freedom is 2.776.
  const Estimate estimate = estimate_of({1, 2, 3, 4, 5});
  CHECK(estimate.mean == 3);
  CHECK(*estimate.margin == Approx(2.776 * 0.7071).epsilon(1e-3));
  CHECK_FALSE(estimate_of({7}).margin);
}

TEST_CASE("a sweep finds the saturation that theory gives", "[sweep]") {
  const auto [options, load] = GENERATE(table<std::string, double>({
      {"omega:2 --packet-flits 1", 0.75},
      {"crossbar:8 --packet-flits 1", 0.618},
      {"bus:8", 1.0 / 8},
      {"omega:16 --traffic hotspot", 1.0 / 16},
      {"hypercube:8 --traffic bitcomp", 1},
  }));
  const json curve = weft_json(Scratch{}, "sweep " + options)["curves"][0];
  CHECK(curve["saturation_load"] == Approx(load).epsilon(0.04));
  CHECK(curve["saturation_load"] <= curve["load_limit"]);
  CHECK(curve["points"].front()["status"] == "ok");
  CHECK(curve["points"].back()["status"] == (load < 1 ? "saturated" : "ok"));
}

TEST_CASE("a point is the mean of plain runs on any engine and number of jobs", "[sweep]") {
  const Scratch scratch;
  const std::string sweep = "sweep omega:4 --cycles 500 --seeds 2 --seed 7 --load 0.3,1";
  const json result = weft_json(scratch, sweep);
  const auto latency_on = [&](const char* seed) -> double {
    return weft_json(scratch, std::string{"run omega:4 --cycles 500 --load 0.3 --seed "} +
                                  seed)["latency"]["mean"];
  };
  const json& points = result["curves"][0]["points"];
  CHECK(points[0]["latency"]["mean"] == Approx((latency_on("7") + latency_on("8")) / 2));
  CHECK(points[0]["latency"]["margin"] ==
        Approx(12.706 * std::abs(latency_on("7") - latency_on("8")) / 2).epsilon(1e-3));
  CHECK(points[1]["latency"].is_null());
  CHECK(weft_json(scratch, sweep + " --jobs 1") == result);
  CHECK(weft_json(scratch, sweep + " --engine systemc --jobs 5") == result);
}

TEST_CASE("too short a warm-up is lengthened or else flagged", "[sweep]") {
  const Scratch scratch;
  scratch.write("cold.toml", "fabric = 'omega:256'\nwarmup = 0\ncycles = 100\ndepth = 16");
  const auto point = [&](const std::string& options) {
    return weft_json(scratch, "sweep cold.toml --load 0.45" + options)["curves"][0]["points"][0];
  };
  const json cold = point(" --warmup 0");
  const json warmed = point("");
  CHECK(cold["warm"] == false);
  CHECK(warmed["warm"] == true);
  CHECK(warmed["warmup"] >= 1000);
  CHECK(warmed["latency"]["mean"] > cold["latency"]["mean"]);
}

TEST_CASE("lists make curves and a user's names stay text in the files", "[sweep]") {
  const Scratch scratch;
  const std::string name = R"(=a<b>&"c".toml)";
  scratch.write(name, "fabric = 'omega:4'\nsend = '0:1'");
  const json curves = weft_json(
      scratch,
      "sweep omega:4 " + shell_command({name}) +
          " --depth 1,4 --packet-flits 1:1,4:1 --load 0.1 --cycles 2000 --csv c.csv --svg p.svg")
      ["curves"];
  REQUIRE(curves.size() == 4);
  CHECK(curves[1]["label"] == "omega:4 depth=4");
  CHECK(curves[0]["saturation_load"] < curves[1]["saturation_load"]);
  CHECK(curves[3]["points"] == curves[1]["points"]);
  const std::vector<std::string> rows = split(read_file(scratch / "c.csv"), "\n");
  CHECK(split(rows.at(1), ",").size() == split(rows[0], ",").size());
  CHECK_THAT(rows.at(3), StartsWith(R"("'=a<b>&""c"".toml depth=1",0.1,ok,)"));
  boost::property_tree::ptree svg;
  read_xml(scratch / "p.svg", svg);
  std::string texts;
  for (const auto& [tag, element] : svg.get_child("svg")) texts += element.data();
  CHECK_THAT(texts, mentions(name + " depth=4: saturates at"));
}

TEST_CASE("a sweep takes a user's design and its parameters", "[sweep]") {
  const Scratch scratch;
  scratch.copy_examples();
  const json curves = weft_json(
      scratch,
      "sweep crossbar:4 --design axis_switch.sv -G Depth=1,4 --seeds 1 --load 0.1 --cycles 4000")
      ["curves"];
  CHECK(curves[1]["label"] == "crossbar:4 Depth=4");
  CHECK(curves[1]["saturation_load"] == Approx(0.655).epsilon(0.06));
  CHECK(curves[0]["saturation_load"] < 0.5);
}

TEST_CASE("a run that fails ends its own curve and can be reproduced", "[sweep]") {
  const Scratch scratch;
  const json result = weft_json(scratch, "sweep ring:8 --vcs 1,2 --allow-deadlock", 1);
  CHECK(result["failures"].size() == 1);
  CHECK(result["curves"][0]["saturation_load"].is_null());
  CHECK(result["curves"][1]["saturation_load"] > 0.2);
  CHECK_THAT(scratch.shell(result["failures"][0]["reproduce"]).out, mentions("deadlock in cycle"));
}

TEST_CASE("mistakes in a sweep are named before it runs", "[sweep]") {
  const auto [options, message] = GENERATE(table<std::string, std::string>({
      {"omega:8 --load 0.1,2", "--load: load 2 is out of range"},
      {"omega:8 --depth 2,,4", "--depth"},
      {"omega:8 mesh:4x4 --vcs 1,2", "omega:8 vcs=2: only routers"},
      {"omega:8 --csv no/folder.csv", "cannot write"},
      {"f.toml --svg f.toml", "would overwrite"},
  }));
  const Scratch scratch;
  scratch.write("f.toml", "fabric = 'omega:8'");
  CHECK_THAT(refusal(scratch, "sweep " + options), mentions(message));
}

TEST_CASE("saturation is within each seed's limit and needs a window of many packets", "[sweep]") {
  const Scratch scratch;
  const json drawn =
      weft_json(scratch, "sweep mesh:4x4 --traffic randperm --seeds 1 --load 0.05")["curves"][0];
  CHECK(drawn["saturation_load"] <= drawn["load_limit"]);
  const std::string long_packets = "sweep omega:2 --load 0.1 --seeds 2 --packet-flits 2000";
  CHECK(weft_json(scratch, long_packets)["curves"][0]["saturation_load"].get<double>() ==
        Approx(0.75).margin(0.04));
  CHECK_THAT(weft_json(scratch, long_packets + " --cycles 1e4")["curves"][0]["notes"].at(0),
             mentions("too short"));
}

}  // namespace
}  // namespace weft::test
