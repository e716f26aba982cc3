#include "fuzz/readers.h"

#include <fmt/format.h>

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include "weft/base/output_file.h"
#include "weft/tb/design/design_spec.h"
#include "weft/tb/import/booksim_config.h"
#include "weft/tb/regress/baseline.h"
#include "weft/tb/regress/suite.h"
#include "weft/tb/settings/fnn_file.h"
#include "weft/tb/settings/settings.h"
#include "weft/tb/traffic/flow_traffic.h"
#include "weft/tb/traffic/trace_file.h"
#include "weft/tb/verify/replay.h"
#include "weft/topology/netlist.h"

namespace weft::test {
namespace {

using Path = std::filesystem::path;
constexpr Endpoint sample_endpoints = 8;

template <std::string (*Read)(const Path&)>
std::string from_file(const std::string& bytes, const Path& file) {
  write_file(file, bytes);
  return Read(file);
}

std::string trace_in(const Path& file) {
  std::string text;
  const auto trace = TraceFile::open(file, sample_endpoints, 32);
  while (const std::optional<TracedPacket> packet = trace->next()) {
    text += fmt::format("{} {} {} {} [{}]\n", packet->cycle, packet->source, packet->destination,
                        packet->flits, fmt::join(packet->dependants, " "));
  }
  return text;
}

/// Damage to the packed bytes would only ever test bzip2's sum.
std::string netrace_in(const std::string& unpacked, const Path& file) {
  namespace io = boost::iostreams;
  std::string packed;
  io::filtering_ostream{io::bzip2_compressor{1} | io::back_inserter(packed)} << unpacked;
  return from_file<trace_in>(packed, file);
}

/// Two packets, of which the second waits for the first.
std::string netrace_sample() {
  std::string bytes;
  const auto put = [&](std::uint64_t value, unsigned size) {
    for (unsigned byte = 0; byte < size; ++byte, value >>= 8) bytes += static_cast<char>(value);
  };
  put(0x3f800000'484a5455, 8), put(0, 30), put(sample_endpoints, 2);
  put(9, 8), put(2, 8), put(0, 16);
  put(3, 8), put(0, 8), put(0x01'00'02'01'01, 5), put(1, 4);
  put(9, 8), put(1, 8), put(0x00'00'01'02'02, 5);
  return bytes;
}

std::string flows_in(const Path& file) {
  Workload workload;
  read_flows(file, sample_endpoints, 1, workload);
  std::string text;
  for (const auto& [source, destination, load, flits] : workload.flows)
    text += fmt::format("{} {} {} {}\n", source, destination, load, flits);
  return text;
}

std::string pairs_in(const Path& file) {
  std::string text;
  for (const auto& [low, high, weight] : read_pair_file(file, sample_endpoints))
    text += fmt::format("{} {} {}\n", low, high, weight);
  return text;
}

std::string booksim_in(const Path& file) {
  std::string text;
  for (const Assignment& given : BooksimConfig{file, {}}.untaken())
    text += fmt::format("{} {}\n", given.key, fmt::join(booksim_list(given.value()), " "));
  return text;
}

std::string anynet_in(const Path& file) {
  const Anynet anynet = read_anynet(file);
  std::string text;
  for (const auto& [number, node] : anynet.nodes)
    text += fmt::format("{} {} {}\n", number, node.router, node.latency_cycles);
  for (const auto& [ends, cycles] : anynet.latencies)
    text += fmt::format("{} {} {}\n", ends.first, ends.second, cycles);
  return text;
}

/// A small fabric is built too, since that is where its shape is checked.
std::string fabric_named(const std::string& fabric) {
  const Settings settings = read_settings(fabric);
  const bool is_small = settings.fabric.endpoints <= 32 && !settings.is_afn();
  return fmt::format("{} {} {} {}", settings.fabric.endpoints, settings.fabric.data_bits,
                     settings.workload.load,
                     is_small ? build_netlist(settings.fabric).capacity_flits : 0);
}

std::string fabric_in(const Path& file) { return fabric_named(file); }

// With a slash it could name any file of the machine.
std::string spec_in(const std::string& text, const Path& /*file*/) {
  return fabric_named(replace_all(text, "/", ""));
}

std::string wiring_in(const Path& file) { return fnn_file_text(read_fnn_file(file), {}); }

std::string design_in(const Path& file) {
  write_file(file.parent_path() / "router.sv", "");
  const DesignSpec design = read_design_spec({{"design", {file}, "FILE"}});
  return fmt::format("{} {} {} {} {}", design.sources.top, design.vcs, design.routes.size(),
                     design.inputs.pins.size(), design.constants.size());
}

std::string replay_in(const Path& file) {
  PortMap ports;
  for (SideMap* side : {&ports.inputs, &ports.outputs}) {
    side->ports.resize(2);
    side->bits[Role::Data] = 16;
    side->bits[Role::Dest] = side->bits[Role::Last] = 1;
  }
  return replay_text(read_replay(file, ports), ports, "");
}

std::string suite_in(const Path& file) {
  std::string text;
  for (const Case& one : read_suite(file).cases) text += shell_command(one.arguments) + "\n";
  return text;
}

std::string baseline_in(const Path& file) {
  std::string text;
  for (const auto& [name, figures] : read_baseline(file))
    text += fmt::format("{} {}\n", name, figures.latency.value_or(0));
  return text;
}

std::string formula_in(const std::string& text, const Path& /*file*/) {
  const Position position{1, 2, 3, 4, 5, 6};
  return fmt::to_string(Expression{text, position_variables}(position.data()));
}

constexpr const char* fabric_sample = R"(version = 1
links = [[0, 1], [1, 2, 3], [2, 0]]
endpoints = [0, 1, 2, 2]
width = 64
traffic = "hotspot"
hotspot = 0b10
load = 0.25
packet-flits = ["1:3", "8:1"]
vcd = "w.vcd"
vcd-window = "10:2e3"
trigger = "packet:1:2@30"
)";

constexpr const char* design_sample = R"(files = ["router.sv"]
vcs = 2
routes = [0, [1, 2], "4-7"]
forbid = [[0, 0]]
[inputs]
valid = "s{}_valid"
dest = "flit_i[37:32]"
[rewrites]
id = "in << 4 | id"
[constants]
"place_i[5:3]" = "y"
[watch]
fifo = { valid = "has_head[{}]", ready = "gen[{}].pop" }
[router]
ports = ["local", "east", "west"]
)";

constexpr const char* replay_sample = R"(power-on = "random"
[[episode]]
reset-cycle = 9
[[episode.packet]]
input = 1
dest = 1
data = [0xab, "0x1cd"]
gap = [0, 2]
[[episode.stall]]
output = 1
cycles = 3
)";

constexpr const char* suite_sample = R"(seed = [1, 2]
[[case]]
name = "small"
fabric = ["omega:4", "ring:3"]
max-latency = 20
)";

}  // namespace

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all{
      {"trace.csv", "cycle,src,dst,flits\n3,1,2,4\n9,7,0,1\n", true, from_file<trace_in>},
      {"netrace.bz2", netrace_sample(), false, netrace_in},
      {"flows.csv", "src;dst;load;flits\n0;3;0,25;1\n6;3;0.3;2\n", true, from_file<flows_in>},
      {"pairs.txt", "src dst weight\n0 1 1\n7 2 2.5\n", true, from_file<pairs_in>},
      {"booksim", "topology = mesh; // a grid\nk = 4;\npacket_size = {{2,8}};\n", true,
       from_file<booksim_in>},
      {"anynet", "router 0 node 0 node 1 2 router 1 5\nrouter 1 node 2\n", true,
       from_file<anynet_in>},
      {"spec", "torus:3x4,vcs=2,fail-link=0:1,width=0x40", false, spec_in},
      {"fabric.toml", fabric_sample, true, from_file<fabric_in>},
      {"wiring.toml", "pairs = [\"ring\"]\nswitches = [[0, 1, 2], [2, 3, 0]]\nports = 3\n", true,
       from_file<wiring_in>},
      {"design.toml", design_sample, true, from_file<design_in>},
      {"replay.toml", replay_sample, true, from_file<replay_in>},
      {"suite.toml", suite_sample, true, from_file<suite_in>},
      {"baseline.json", "{\"version\": 1,\n\"cases\": {\"small\": {\"latency\": 7.5}}}\n", true,
       from_file<baseline_in>},
      {"formula", "(y << 3 | x) * 0x10 % ~id - (z == 4)", false, formula_in},
  };
  return all;
}

}  // namespace weft::test
