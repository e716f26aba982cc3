#include "weft/tb/verilator/path_aliases.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "weft/base/text.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view normal_prefix = "/weft-alias";

bool is_plain(const std::string& path) {
  // A leading "-" would make it an option.
  return !starts_with(path, "-") && std::all_of(path.begin(), path.end(), [](std::uint8_t letter) {
    return std::isalnum(letter) != 0 || contains("_-./", std::string(1, static_cast<char>(letter)));
  });
}

}  // namespace

std::string PathAliases::of_folder(const fs::path& folder) {
  if (folder.empty()) return ".";
  return is_plain(folder) ? folder.string() : link_to(folder, "");
}

std::string PathAliases::of_file(const fs::path& file) {
  if (is_plain(file)) return file;
  if (is_plain(file.filename())) return fs::path{of_folder(file.parent_path())} / file.filename();
  return link_to(file, is_plain(file.extension()) ? file.extension() : "");
}

std::string PathAliases::link_to(const fs::path& target, const std::string& extension) {
  for (const auto& [end, known] : links_) {
    if (known == target) return prefix_ + end;
  }
  links_.emplace_back(fmt::format("{}x{}", links_.size(), extension), target);
  std::string link = prefix_ + links_.back().first;
  fs::create_symlink(fs::absolute(target), link);
  return link;
}

std::string PathAliases::normalised(const std::string& text) const {
  return links_.empty() ? text : replace_all(text, prefix_, normal_prefix);
}

std::string PathAliases::restored(const std::string& text) const {
  std::string result = normalised(text);
  for (const auto& [end, target] : links_) {
    result = replace_all(result, std::string{normal_prefix}.append(end), target);
  }
  return result;
}

}  // namespace weft
