#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// A folder of built files, each named by a hash of all that went into it.
///
/// A file is built in a scratch folder and moved into place whole, so a build that is interrupted
/// leaves nothing that could be taken for a result. Processes may share the folder: one builds a
/// file while the others wait for it.
class BuildCache {
 public:
  /// Makes the file, in the scratch folder that it is given, and returns its path.
  using Build = std::function<std::filesystem::path(const std::filesystem::path& scratch)>;

  explicit BuildCache(const std::filesystem::path& folder);

  /// $WEFT_CACHE, or else weft in $XDG_CACHE_HOME, or else in ~/.cache.
  static std::filesystem::path default_folder();

  /// The file that these `inputs` give, built only if it is not there.
  std::filesystem::path fetch(std::string_view name, const std::vector<std::string>& inputs,
                              const Build& build) const;

 private:
  std::filesystem::path folder_;
};

}  // namespace weft
