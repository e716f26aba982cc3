#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "weft/base/temporary_folder.h"

namespace weft::test {

struct Outcome {
  int exit_status;
  std::string out;
  std::string err;
};

/// One change to a file of RTL.
struct RtlEdit {
  std::string file;
  std::string from;  ///< must occur exactly once
  std::string to;
};

/// A folder that lasts as long as a test, and in which the test runs commands.
class Scratch {
 public:
  std::filesystem::path operator/(const std::string& name) const { return folder_.path() / name; }

  /// Runs shell commands in the folder, with the built `weft` on the PATH.
  Outcome shell(const std::string& commands) const;

  /// Copies Weft's RTL into the folder `name`, with these edits.
  std::filesystem::path copy_rtl(const std::vector<RtlEdit>& edits = {},
                                 const std::string& name = "rtl") const;

  /// Copies the example switches and router, and the planted bugs, into the folder itself.
  void copy_examples(const std::vector<RtlEdit>& edits = {}) const;

  void write(const std::string& name, const std::string& text) const;

 private:
  TemporaryFolder folder_;
};

}  // namespace weft::test
