#include <fmt/format.h>

#include "commands.h"
#include "interrupt.h"
#include "json.h"
#include "progress.h"
#include "rows.h"
#include "weft/fnn/check.h"
#include "weft/fnn/outputs.h"
#include "weft/tb/settings/fnn_file.h"
#include "weft/tb/settings/fnn_settings.h"

namespace weft::cli {
namespace {

constexpr std::size_t most_items_printed = 40;

constexpr std::array<Named<FnnStatus>, 3> fnn_status_names{{
    {"ok", FnnStatus::Found},
    {"impossible", FnnStatus::Impossible},
    {"not_found", FnnStatus::NotFound},
}};

constexpr std::array<Named<FnnEnding>, 3> fnn_ending_names{{
    {"finished", FnnEnding::Finished},
    {"out_of_time", FnnEnding::OutOfTime},
    {"interrupted", FnnEnding::Interrupted},
}};

/// The first few of `total` items, each as `name(index)`, and a count of the rest.
template <class Name>
std::vector<std::string> first_few(std::uint64_t total, Name name) {
  std::vector<std::string> items;
  while (items.size() < std::min<std::uint64_t>(total, most_items_printed))
    items.push_back(name(items.size()));
  if (total > items.size()) items.push_back(fmt::format("and {} more", total - items.size()));
  return items;
}

Json wiring_json(std::string_view status, const FnnWiring& wiring, const FnnCheck& check) {
  Json uncovered = Json::array();
  for (const NodePair& pair : check.uncovered) uncovered.push_back({pair.low, pair.high});
  return {{"status", status},
          {"nodes", wiring.nodes},
          {"ports", wiring.ports},
          {"nics", wiring.nics},
          {"required_pairs", check.required_pairs},
          {"uncovered_pairs", check.uncovered_pairs()},
          {"uncovered", uncovered},
          {"pairs_sharing", check.pairs_sharing},
          {"faults", check.faults},
          {"cables", check.cables},
          {"connected", check.pieces == 1},
          {"uncabled", check.uncabled},
          {"switches", wiring.switches}};
}

void print_wiring(const FnnWiring& wiring, const FnnCheck& check) {
  print_row("wiring", fmt::format("{}; {}", describe(wiring), counted(check.cables, "cable")));
  print_row("pairs", fmt::format("{} required, {} uncovered", check.required_pairs,
                                 check.uncovered_pairs()));
  std::vector<std::string> shares;
  for (std::size_t shared = 1; shared < check.pairs_sharing.size(); ++shared) {
    if (const std::uint64_t pairs = check.pairs_sharing[shared]; pairs > 0)
      shares.push_back(
          fmt::format("{} for {}", counted(shared, "switch", "switches"), counted(pairs, "pair")));
  }
  print_list("shared", "", shares);
  print_list("uncovered", "", first_few(check.uncovered_pairs(), [&](std::size_t index) {
               return fmt::format("{}-{}", check.uncovered[index].low, check.uncovered[index].high);
             }));
  print_rows("fault", first_few(check.faults.size(),
                                [&](std::size_t index) { return check.faults[index]; }));
  print_list("no cable", "", first_few(check.uncabled.size(), [&](std::size_t index) {
               return fmt::format("node {}", check.uncabled[index]);
             }));
  if (check.pieces == 1) return;
  print_row("warning",
            fmt::format("the network is in {} pieces with no path between them; joining them "
                        "takes more NICs, ports or switches",
                        check.pieces));
}

/// For a design that is not saved.
void print_switches(const FnnWiring& wiring) {
  std::size_t number = 0;
  for (const std::vector<Endpoint>& members : wiring.switches)
    print_row(fmt::format("switch {}", number++), fmt::format(" {}", fmt::join(members, " ")));
}

void print_files(const FnnSettings& settings, const FnnWiring& wiring) {
  std::vector<std::string> files;
  for (const std::filesystem::path& file : settings.outputs()) {
    if (!file.empty()) files.push_back(file.string());
  }
  print_list("wrote", "", files);
  if (!settings.routes.empty() && !wiring.is_universal && !lists_every_route(wiring))
    print_row("note", "the routing tables have the required pairs, and no relayed ones");
}

void print_bounds(const FnnRequest& request, const FnnDesign& design) {
  const auto against = [](std::size_t count, std::size_t bound) {
    return count <= bound ? fmt::format("{}, the fewest possible", count)
                          : fmt::format("{}; no wiring has fewer than {}", count, bound);
  };
  const std::size_t switches = design.wiring.switches.size();
  if (!request.nics) print_row("NICs", against(design.wiring.nics, design.nic_bound));
  print_row("switches", against(switches, design.switch_bound));
  if (switches < request.switches.value_or(0))
    print_row("note",
              fmt::format("no pair has NICs left for the other {}", *request.switches - switches));
  if (design.ending == FnnEnding::Finished) return;
  print_row("note", fmt::format("the search {}; this is its best so far",
                                design.ending == FnnEnding::OutOfTime ? "ran out of time"
                                                                      : "was interrupted"));
}

/// The options that decide the wiring, so that the file is the same wherever it is written.
std::string design_command(const CommandLine& line) {
  std::vector<std::string> words{"weft", "fnn", "design"};
  for (const Assignment& option : line.options) {
    const KeyOf<FnnSettings>& key = find_named("key", option.key, fnn_design_keys());
    if (key.placeholder != "FILE" && key.name != "jobs") add_option_words(option, words);
  }
  return shell_command(words);
}

}  // namespace

int fnn_design_command(const CommandLine& line) {
  const FnnSettings settings = read_fnn_design_settings(line.options);
  const FnnDesign design = design_fnn(settings.request, {wiring_progress(), catch_interrupt()});
  wipe_progress();
  const bool is_found = design.status == FnnStatus::Found;
  const char* const note =
      design.ending == FnnEnding::Interrupted ? "  # interrupted: the best so far" : "";
  if (is_found) write_fnn_outputs(settings, design.wiring, design_command(line) + note);
  const FnnCheck check = check_fnn(design.wiring);
  const std::string_view status = name_in(fnn_status_names, design.status);
  if (line.json) {
    Json json = wiring_json(status, design.wiring, check);
    json.update({{"nic_bound", design.nic_bound},
                 {"switch_bound", design.switch_bound},
                 {"ending", name_in(fnn_ending_names, design.ending)}});
    if (!is_found)
      json.update(
          {{"message", design.reason}, {"uncovered", Json::array()}, {"uncabled", Json::array()}});
    print_json(json);
  } else if (is_found) {
    print_wiring(design.wiring, check);
    print_bounds(settings.request, design);
    if (settings.fabric.empty()) print_switches(design.wiring);
    print_files(settings, design.wiring);
    print_row("status", "ok");
  } else {
    print_row("status", fmt::format("{}, because {}", replace_all(std::string{status}, "_", " "),
                                    design.reason));
  }
  return is_found ? Passed : DesignFailed;
}

int fnn_check_command(const CommandLine& line) {
  FnnWiring wiring = read_fnn_file(line.fabric);
  FnnSettings settings = read_fnn_check_settings(wiring, line.options);
  const FnnCheck check = check_fnn(wiring);
  if (!check.faults.empty()) settings.routes.clear();  // what cannot be built has no tables
  write_fnn_outputs(settings, wiring);
  const char* const status = check.is_ok() ? "ok" : "failed";
  if (line.json) {
    print_json(wiring_json(status, wiring, check));
  } else {
    print_wiring(wiring, check);
    print_files(settings, wiring);
    print_row("status", status);
  }
  return check.is_ok() ? Passed : DesignFailed;
}

}  // namespace weft::cli
