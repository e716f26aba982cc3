#include "support/scratch.h"

#include <cstdlib>
#include <stdexcept>

#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/process.h"

namespace weft::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "weft-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

Outcome Scratch::shell(const std::string& commands) const {
  const std::string script = "PATH=" + shell_command({WEFT_PROGRAM_FOLDER}) + ":$PATH\n{\n" +
                             commands + "\n} >.out 2>.err";
  const int status = run_process("/bin/sh", {"-c", script}, folder_).exit_status;
  return {status, read_file(folder_ / ".out"), read_file(folder_ / ".err")};
}

fs::path Scratch::copy_rtl(const std::vector<RtlEdit>& edits, const std::string& name) const {
  fs::path copy = folder_ / name;
  fs::copy(fs::path{WEFT_SOURCE_FOLDER} / "rtl", copy);
  for (const RtlEdit& edit : edits) {
    std::string text = read_file(copy / edit.file);
    const std::size_t at = text.find(edit.from);
    if (at == std::string::npos || at != text.rfind(edit.from)) {
      throw std::runtime_error(edit.file + " does not have exactly one " + quote(edit.from));
    }
    write_file(copy / edit.file, text.replace(at, edit.from.size(), edit.to));
  }
  return copy;
}

}  // namespace weft::test
