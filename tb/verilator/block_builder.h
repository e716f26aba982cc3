#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "weft/tb/verilator/build_cache.h"
#include "weft/tb/verilator/rtl_module.h"

namespace weft {

struct RtlOptions {
  std::filesystem::path rtl_folder;    ///< empty for Weft's own RTL
  std::filesystem::path cache_folder;  ///< empty for BuildCache::default_folder()
  std::function<void(const std::string& what)> on_build;  ///< a build takes some seconds
};

/// Verilates modules and compiles each, with bridge/bridge.cpp, into a shared library.
/// A missing tool, or RTL that does not compile, throws InputError.
class BlockBuilder {
 public:
  explicit BlockBuilder(const RtlOptions& options);

  /// The libraries' paths in the cache. Each is built again when the text of the RTL, a parameter,
  /// Verilator's version or the compiler's changes. Builds run side by side.
  std::vector<std::filesystem::path> libraries_for(const std::vector<RtlModule>& modules) const;

 private:
  std::filesystem::path library_for(const RtlModule& module) const;
  std::filesystem::path build(const RtlModule& module, const std::vector<std::string>& verilate,
                              const std::filesystem::path& scratch) const;
  std::filesystem::path runtime_object(const std::vector<std::string>& flags) const;
  void run_step(const std::filesystem::path& program, const std::vector<std::string>& arguments,
                const std::filesystem::path& scratch) const;

  RtlOptions options_;
  BuildCache cache_;
  std::map<std::string, std::string> sources_;  // the text of each file, by name
  std::filesystem::path verilator_;
  std::filesystem::path compiler_;
  std::string tool_versions_;
};

}  // namespace weft
