#include "weft/waves/gtkwave_layout.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "weft/base/output_file.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

// GTKWave replaces this line when the user saves a layout of their own.
constexpr std::string_view signature = "[*] Written by Weft";

// The flags of a trace, as GTKWave saves them.
constexpr std::string_view as_binary = "@28";
constexpr std::string_view as_decimal = "@24";
constexpr std::string_view as_hexadecimal = "@22";
constexpr std::string_view as_text = "@820";
constexpr std::string_view as_comment = "@200";
constexpr std::string_view in_orange = "[color] 2\n";

constexpr Cycle margin_cycles = 4;
constexpr Cycle most_cycles_shown = 40;

std::string_view format_of(trace::Field field, unsigned bits) {
  if (bits == 1 || field == trace::RouteBits || field == trace::Flow) return as_binary;
  if (field == trace::Data || field == trace::User) return as_hexadecimal;
  return field == trace::CauseText ? as_text : as_decimal;
}

std::string trace_lines(std::string_view flags, std::string_view label, std::string_view name,
                        unsigned bits) {
  return fmt::format("{}\n+{{{}}} {}.{}{}\n", flags, label, trace::top_scope, name,
                     bits > 1 ? fmt::format("[{}:0]", bits - 1) : "");
}

std::string field_lines(const Focus::Row& row, trace::Field field, const Netlist& netlist,
                        const std::vector<std::string_view>& views) {
  const std::string_view name = name_of(field, row.has_credits);
  const unsigned bits = bits_of(field, row.has_credits, netlist);
  if (bits == 0) return "";
  std::string lines;
  for (const std::string_view view : views) {
    if (view != views.front()) lines += in_orange;
    lines += trace_lines(format_of(field, bits),
                         views.size() > 1 ? fmt::format("{} {}", view, name) : name,
                         fmt::format("{}.{}.{}", view, row.scope, name), bits);
  }
  return lines;
}

std::string window_lines(const Focus& focus) {
  const Cycle first = focus.cycle - std::min(focus.cycle, focus.lead_in_cycles);
  const Cycle shown =
      std::min(focus.cycles, most_cycles_shown) + focus.lead_in_cycles + margin_cycles;
  // At zoom z, GTKWave draws 200 pixels for each 2^-z units of time.
  constexpr double wave_pixels = 1000;
  const double zoom = -std::log2(static_cast<double>(shown * trace::cycle_ns) * 200 / wave_pixels);
  return fmt::format(
      "[timestart] {}\n[size] 1600 900\n*{:f} {}\n[sst_width] 200\n[signals_width] 420\n",
      first * trace::cycle_ns, zoom, focus.cycle * trace::cycle_ns);
}

bool is_users_own(const fs::path& layout) {
  std::string first_line;
  return std::getline(std::ifstream{layout}, first_line) && first_line != signature;
}

}  // namespace

fs::path gtkwave_layout_path(const fs::path& vcd) {
  fs::path layout = vcd;
  return vcd.extension() == ".vcd" ? layout.replace_extension(".gtkw") : layout += ".gtkw";
}

void require_writable_layout(const fs::path& vcd) {
  const fs::path path = gtkwave_layout_path(vcd);
  if (!is_users_own(path)) const OutputFile never_committed{path};
}

std::optional<fs::path> write_gtkwave_layout(const fs::path& vcd, const Focus& focus,
                                             const std::vector<std::string_view>& views,
                                             const Netlist& netlist) {
  const fs::path path = gtkwave_layout_path(vcd);
  if (is_users_own(path)) return std::nullopt;

  OutputFile file{path};
  // With both paths, GTKWave finds the VCD even after the two have been moved together.
  file.write(fmt::format("{}\n[dumpfile] \"{}\"\n[savefile] \"{}\"\n", signature,
                         fs::absolute(vcd).string(), fs::absolute(path).string()));
  file.write(window_lines(focus));
  for (const std::string_view view : views) {
    file.write(fmt::format("[treeopen] {0}.\n[treeopen] {0}.{1}.\n", trace::top_scope, view));
  }
  file.write(trace_lines(as_binary, "clk", "clk", 1));
  file.write(trace_lines(as_decimal, "cycle", "cycle", trace::cycle_bits));
  for (const Focus::Row& row : focus.rows) {
    file.write(fmt::format("{}\n-{}\n", as_comment, row.title));
    for (const trace::Field field : row.fields) {
      file.write(field_lines(row, field, netlist, views));
    }
  }
  file.commit();
  return path;
}

}  // namespace weft
