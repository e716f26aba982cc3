#pragma once

#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace weft {

/// Verilator expands a "$" in a path, and cuts a path short at a space or a quote. So it is given
/// such paths by way of symbolic links with plain names, and its messages are translated back.
class PathAliases {
 public:
  /// The links are made in `folder`.
  explicit PathAliases(const std::filesystem::path& folder = {}) : prefix_(folder / "alias") {}

  std::string of_folder(const std::filesystem::path& folder);
  std::string of_file(const std::filesystem::path& file);

  /// `text` with names for the links that are the same in every run.
  std::string normalised(const std::string& text) const;

  /// `text`, normalised or not, with the user's own paths.
  std::string restored(const std::string& text) const;

 private:
  std::string link_to(const std::filesystem::path& target, const std::string& extension);

  std::string prefix_;
  std::vector<std::pair<std::string, std::string>> links_;  // the end of each name, and its target
};

}  // namespace weft
