#include "rows.h"

#include <fmt/format.h>

#include <utility>

#include "weft/waves/gtkwave_file.h"

namespace weft::cli {

void print_row(std::string_view label, const std::string& text) {
  fmt::print("{:<10}{}\n", label, text);
}

void print_rows(std::string_view label, const std::vector<std::string>& lines) {
  for (const std::string& line : lines) print_row(std::exchange(label, ""), line);
}

void print_list(std::string_view label, const std::string& lead,
                const std::vector<std::string>& items) {
  constexpr std::size_t line_bytes = 90;
  std::vector<std::string> lines{lead};
  for (const std::string& item : items) {
    const std::string next = item + (&item == &items.back() ? "" : ",");
    if (!lines.back().empty() && lines.back().size() + next.size() >= line_bytes)
      lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + next;
  }
  if (!lines.back().empty()) print_rows(label, lines);
}

void print_waveform(const std::filesystem::path& vcd, bool is_layout_kept) {
  if (vcd.empty()) return;
  print_row("waveform", vcd.string());
  if (!std::filesystem::is_regular_file(vcd)) return;
  print_row("view", shell_command({"gtkwave", vcd, gtkwave_layout_path(vcd)}) +
                        (is_layout_kept ? "  # the layout there is your own, and was kept" : ""));
}

std::string describe(const Latency& latency) {
  return fmt::format("mean {:.2f}, p50 {}, p99 {}, max {} cycles", latency.mean, latency.p50,
                     latency.p99, latency.max);
}

std::string describe(const Workload& workload) {
  std::vector<std::uint32_t> lengths;
  lengths.reserve(workload.packet_lengths.size());
  for (const PacketLength& length : workload.packet_lengths) lengths.push_back(length.flits);
  const std::string flits = lengths.size() == 1
                                ? counted(lengths[0], "flit")
                                : fmt::format("{} flits", fmt::join(lengths, " or "));
  std::string text = workload.is_directed()
                         ? fmt::format("{} of {}", counted(workload.sends.size(), "packet"), flits)
                         : fmt::format("{} at load {}, packets of {}, seed {}",
                                       name_in(pattern_names, workload.pattern), workload.load,
                                       flits, workload.seed);
  if (workload.burst_packets > 1) text += fmt::format(", bursts of {}", workload.burst_packets);
  if (workload.sink_stall > 0) {
    text += fmt::format(", sinks stalled {:g}% of the time", 100 * workload.sink_stall);
  }
  return text;
}

}  // namespace weft::cli
