#include "weft/tb/import/booksim.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "weft/base/output_file.h"
#include "weft/base/table_file.h"
#include "weft/base/temporary_folder.h"
#include "weft/tb/footprint.h"
#include "weft/tb/import/booksim_config.h"
#include "weft/tb/settings/settings.h"
#include "weft/tb/settings/toml_file.h"
#include "weft/topology/deadlock.h"

namespace weft {
namespace {

/// By the words in a key: why Weft takes nothing from it. The last row has all the others.
constexpr std::array<std::pair<const char*, const char*>, 9> reasons{{
    {"alloc|arb_type|^spec_|hold_switch|priorit|^noq$|shuffle_req|^router$",
     "Weft allocates separably and round-robin, and moves priority when a packet ends"},
    {"speedup", "Weft's crossbar moves one flit a cycle from each input and to each output"},
    {"credit|vc_busy|^vct$",
     "in Weft a credit takes a link's stages, and a packet's last flit frees its VC"},
    {"buf|held_slots|feedback", "Weft has a buffer of its own for each input VC, and no others"},
    {"read|write|outstanding_requests|batch", "not converted; see --outstanding for replies"},
    {"burst", "not converted; see --burst"},
    {"thres|sim_type|sim_count|include_queuing|measure_stats",
     "Weft measures one fixed window, source queues included, and finds saturation by itself"},
    {"watch|_out$|print_|viewer|power|tech_file", "BookSim's own output; see --explain and --vcd"},
    {"", "Weft has no such setting"},
}};

class Converter {
 public:
  Converter(const std::filesystem::path& path, const std::vector<std::string>& overrides)
      : path_(path), config_(path, overrides) {
    result_.files_read = {path};
  }

  Imported convert() {
    convert_topology();
    convert_traffic();
    convert_window();
    convert_buffers();
    for (const char* allocator : {"vc_allocator", "sw_allocator"})
      differ(config_.take(allocator, "islip"), reasons[0].second);
    for (const Assignment& given : config_.untaken()) {
      const auto applies = [&](const auto& row) {
        return *row.first == 0 || is_titled(given.key, row.first);
      };
      differ(given, std::find_if(reasons.begin(), reasons.end(), applies)->second);
    }
    result_.toml = toml_comment("From BookSim's " + path_.filename().string() + ". These differ:");
    for (const auto& [setting, value, note] : result_.differences)
      result_.toml += toml_comment(fmt::format("  {} = {}: {}", setting, value, note));
    result_.toml += "version = 1\n" + keys_;
    return std::move(result_);
  }

 private:
  template <class Value>
  void set(const char* key, const Value& value) {
    keys_ += fmt::format("{} = {}\n", key, value);
  }

  void differ(const Assignment& given, const std::string& note) {
    result_.differences.push_back({given.key, given.value(), note});
  }

  /// A router's cycles. Weft's takes one, so the others go on its links.
  std::uint64_t pipeline_cycles() {
    const std::uint64_t vc = config_.count("vc_alloc_delay", 1);
    const std::uint64_t crossbar = config_.count("sw_alloc_delay", 1);
    return (config_.count("speculative", 0) != 0 ? std::max(vc, crossbar) : vc + crossbar) +
           config_.count("routing_delay", 1) + config_.count("st_prepare_delay", 0) +
           config_.count("st_final_delay", 1);
  }

  std::uint64_t stages_for(std::uint64_t link_cycles, const std::string& place) {
    const std::uint64_t stages = pipeline_cycles() + link_cycles - 1;
    at_place(place, [&] {
      require_range("with the router's pipeline, a hop's cycle count", stages + 1, 1,
                    max_link_stages + 1);
    });
    longest_link_stages_ = std::max(longest_link_stages_, stages);
    return stages;
  }

  void convert_topology() {
    const Assignment topology = config_.take("topology", "torus");
    const std::string name = config_.word("topology", "torus");
    is_grid_ = name == "mesh" || name == "torus";
    double node_link_cycles = 1;
    if (name == "anynet") {
      node_link_cycles = convert_anynet();
    } else if (is_grid_ || name == "fly" || name == "fattree") {
      set("fabric", toml_string(at_place(topology.place, [&] { return spec_of(name); })));
      const bool is_folded = config_.count("use_noc_latency", 1) != 0 && name == "torus";
      set("link-stages", stages_for(is_folded ? 2 : 1, path_.string()));
    } else {
      throw InputError(
          fmt::format("{}: Weft has no topology {}; it takes mesh, torus, fly, fattree and anynet",
                      topology.place, quote(name)));
    }
    const std::uint64_t pipeline = pipeline_cycles();
    const auto stages = static_cast<std::uint64_t>(
        std::lround(static_cast<double>(pipeline) / 2 + node_link_cycles));
    set("endpoint-stages", stages);
    longest_link_stages_ = std::max(longest_link_stages_, stages);
    differ({"pipeline", {counted(pipeline, "cycle")}, ""},
           fmt::format("Weft's router takes one, and its links the rest{}",
                       pipeline % 2 == 0 ? "" : "; rounding adds a cycle to each packet"));

    const std::string routing = config_.word("routing_function", "none");
    const bool is_same =
        ((routing == "dor" || routing == "dim_order") && name == "mesh") || routing == "dest_tag";
    if (!is_same) {
      differ(config_.take("routing_function", "none"),
             is_grid_ ? "Weft routes by dimension order, and each pair has one path"
             : name == "anynet"
                 ? "Weft gives each pair one path of the fewest links, and not of the least latency"
                 : "Weft gives each pair one shortest path");
    }
  }

  std::string spec_of(const std::string& name) {
    const std::uint32_t radix = config_.count("k", 8);
    const std::uint32_t dimensions = config_.count("n", 2);
    require_range("k", radix, 2, max_endpoints);
    require_range("n", dimensions, 1, floor_log2(max_endpoints));
    const double endpoints = std::pow(radix, dimensions);
    require_range("the node count", static_cast<std::uint64_t>(std::min(endpoints, 1e18)), 2,
                  max_endpoints);
    if (is_grid_) return fmt::format("{}:{}", name, fmt::join(std::vector(dimensions, radix), "x"));
    if (dimensions == 1) return fmt::format("crossbar:{}", radix);
    has_vcs_ = name != "fly" || radix > 2;
    return fmt::format("{}:{:.0f},radix={}", name == "fly" ? name : "fat-tree", endpoints, radix);
  }

  /// Returns the mean cycles of the nodes' own links.
  double convert_anynet() {
    const Assignment file = config_.take("network_file", "");
    if (file.value().empty())
      throw InputError(file.place + ": an anynet needs a network_file; add one");
    // BookSim starts from where it is run, which is mostly beside the configuration.
    const bool is_beside =
        std::filesystem::exists(file.path()) || !std::filesystem::exists(file.value());
    const Anynet anynet = read_anynet(
        result_.files_read.emplace_back(is_beside ? file.path().string() : file.value()));
    std::string links;
    for (const auto& [ends, cycles] : anynet.latencies) {
      const std::string place = fmt::format(
          "{}: router {} to {}", result_.files_read.back().string(), ends.first, ends.second);
      links += fmt::format("\n  [{}, {}, {}],", ends.first, ends.second, stages_for(cycles, place));
    }
    if (!links.empty()) set("one-way-links", "[" + links + "\n]");
    std::vector<std::uint32_t> routers;
    double cycles = 0;
    bool are_alike = true;
    for (const auto& [number, node] : anynet.nodes) {
      routers.push_back(node.router);
      cycles += node.latency_cycles;
      are_alike &= node.latency_cycles == anynet.nodes.begin()->second.latency_cycles;
    }
    set("endpoints", fmt::format("[{}]", fmt::join(routers, ", ")));
    if (!are_alike)
      differ(file, "its nodes' links differ in latency, and in Weft all have the mean");
    if (cycles > static_cast<double>(routers.size()))
      differ(file, "Weft gives a node's link its latency, which BookSim reads and then loses");
    return cycles / static_cast<double>(routers.size());
  }

  void convert_pattern() {
    const Assignment given = config_.take("traffic", "uniform");
    const std::vector<std::string> parts = split(config_.word("traffic", "uniform"), "(){},");
    const auto is_it = [&](const Named<Pattern>& pattern) { return pattern.name == parts[0]; };
    std::vector<std::string> numbers;
    std::copy_if(parts.begin() + 1, parts.end(), std::back_inserter(numbers),
                 [](const std::string& part) { return !part.empty(); });
    if (std::none_of(pattern_names.begin(), pattern_names.end(), is_it) ||
        (parts[0] == "hotspot" && numbers.size() > 1)) {
      throw InputError(
          fmt::format("{}: Weft has no traffic {}; add traffic=uniform, and use --flows",
                      given.place, quote(given.value())));
    }
    set("traffic", toml_string(parts[0]));
    const bool has_hotspot = parts[0] == "hotspot" && !numbers.empty() && numbers[0] != "-1";
    if (has_hotspot)
      set("hotspot", at_place(given.place, [&] { return parse_count32(numbers[0]); }));
    if (parts[0] == "randperm" || (parts[0] == "hotspot" && !has_hotspot))
      differ(given, "Weft does not make the same random choice");
    if ((parts[0] == "neighbor" || parts[0] == "tornado") && !is_grid_)
      differ(given,
             "off a grid, Weft shifts a node's number as a whole, and BookSim each of its digits: "
             "the hops differ");
  }

  /// Returns their mean.
  double convert_lengths() {
    const Assignment sizes = config_.take("packet_size", "1");
    const Assignment rates = config_.take("packet_size_rate", "1");
    const std::vector<std::string> shares = booksim_list(rates.value());
    std::vector<std::string> lengths;
    double flits = 0;
    double packets = 0;
    std::size_t index = 0;
    for (const std::string& size : booksim_list(sizes.value())) {
      const std::uint32_t length = at_place(sizes.place, [&] { return parse_count32(size); });
      const std::uint32_t share = at_place(
          rates.place, [&] { return parse_count32(shares[std::min(index++, shares.size() - 1)]); });
      if (share > 0) lengths.push_back(fmt::format("\"{}:{}\"", length, share));
      flits += 1.0 * length * share;
      packets += share;
    }
    set("packet-flits", lengths.size() == 1 ? fmt::to_string(flits / packets)
                                            : fmt::format("[{}]", fmt::join(lengths, ", ")));
    return flits / std::max(packets, 1.0);
  }

  void convert_traffic() {
    convert_pattern();
    const double mean_flits = convert_lengths();
    const Assignment rate = config_.take("injection_rate", "0.1");
    const double load = at_place(rate.place, [&] { return parse_real(rate.value()); }) *
                        (config_.count("injection_rate_uses_flits", 0) != 0 ? 1 : mean_flits);
    set("load", fmt::format("{:.10g}", std::min(load, 1.0)));
    if (load > 1)
      differ(rate, fmt::format("that is {:g} flits a cycle, and a source sends 1", load));
    if (config_.count("classes", 1) > 1)
      differ(config_.take("classes", ""), "Weft has one class of traffic, and takes the first");
    if (config_.word("injection_process", "bernoulli") != "bernoulli")
      differ(config_.take("injection_process", ""), "Weft's is Bernoulli; see --burst");
    if (config_.word("seed", "0") == "time") {
      differ(config_.take("seed", ""), "Weft's seed is fixed; see --seed");
    } else {
      set("seed", config_.count("seed", 0));
    }
  }

  void convert_window() {
    const std::uint64_t period = config_.count("sample_period", 1000);
    const std::uint32_t warm = config_.count("warmup_periods", 3);
    const std::uint32_t all = config_.count("max_samples", 10);
    set("warmup", warm * period);
    set("cycles", std::max(all - std::min(all, warm), 1U) * period);
  }

  /// Reads the keys so far as a user's file, so that what cannot run is refused now.
  template <class Use>
  auto with_settings(Use use) const {
    const TemporaryFolder folder;
    const std::string file = folder.path() / "converted";
    write_file(file, keys_);
    try {
      return use(read_settings(file));
    } catch (const InputError& error) {
      const std::string cause = error.what();
      throw InputError(fmt::format(
          "{}: in Weft, {}", path_.string(),
          starts_with(cause, file) ? cause.substr(cause.find(": ", file.size()) + 2) : cause));
    }
  }

  void convert_buffers() {
    const std::uint64_t vcs = config_.count("num_vcs", 16);
    const std::uint64_t flits = config_.count("vc_buf_size", 8);
    const std::uint64_t depth =
        has_vcs_ ? std::min<std::uint64_t>(flits, max_router_depth_flits) : flits;
    set("depth", depth);
    const Assignment given = config_.take("vc_buf_size", "8");
    const std::uint64_t loop_cycles = 2 + 2 * longest_link_stages_;
    if (depth < flits) differ(given, fmt::format("a VC in Weft has up to {} flits", depth));
    if (has_vcs_ && depth < loop_cycles)
      differ(given,
             fmt::format("with the pipeline on its links, a VC in Weft needs {} for full rate: "
                         "a packet that does not fit one is slower even at low load",
                         loop_cycles));

    const unsigned chosen = with_settings([&](Settings settings) {
      result_.fabric = name_of(settings.fabric);
      if (!has_vcs_) return 1U;
      settings.fabric.vcs =
          static_cast<unsigned>(std::clamp<std::uint64_t>(vcs, 1, logic::max_vcs));
      const Network network = build_network_for(settings);
      const Netlist netlist = wire_netlist(network, settings.fabric);
      const bool is_safe =
          is_free_by_design(settings.fabric, netlist) || find_dependency_cycle(netlist).empty();
      return is_safe ? netlist.vcs : netlist.routing.classes;
    });
    set("vcs", chosen);
    differ(config_.take("num_vcs", "16"),
           !has_vcs_ ? "Weft's 2x2 switches have no VCs"
           : chosen > vcs
               ? fmt::format("Weft's routes could deadlock with fewer than {}, so it has those",
                             chosen)
               : fmt::format("Weft has {}, and a flow keeps to one on each link", chosen));
  }

  std::filesystem::path path_;
  BooksimConfig config_;
  Imported result_;
  std::string keys_;
  bool is_grid_ = false;
  bool has_vcs_ = true;
  std::uint64_t longest_link_stages_ = 0;
};

}  // namespace

Imported import_booksim(const std::filesystem::path& path,
                        const std::vector<std::string>& overrides) {
  return Converter{path, overrides}.convert();
}

}  // namespace weft
