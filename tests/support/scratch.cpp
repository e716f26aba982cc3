#include "support/scratch.h"

#include <stdexcept>

#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/process.h"

namespace weft::test {

namespace fs = std::filesystem;

namespace {

void edit_files(const fs::path& folder, const std::vector<RtlEdit>& edits) {
  for (const RtlEdit& edit : edits) {
    std::string text = read_file(folder / edit.file);
    const std::size_t at = text.find(edit.from);
    if (at == std::string::npos || at != text.rfind(edit.from)) {
      throw std::runtime_error(edit.file + " does not have exactly one " + quote(edit.from));
    }
    write_file(folder / edit.file, text.replace(at, edit.from.size(), edit.to));
  }
}

}  // namespace

Outcome Scratch::shell(const std::string& commands) const {
  const std::string script = "PATH=" + shell_command({WEFT_PROGRAM_FOLDER}) + ":$PATH\n{\n" +
                             commands + "\n} >.out 2>.err";
  const int status = run_process("/bin/sh", {"-c", script}, folder_.path()).exit_status;
  return {status, read_file(*this / ".out"), read_file(*this / ".err")};
}

fs::path Scratch::copy_rtl(const std::vector<RtlEdit>& edits, const std::string& name) const {
  fs::path copy = *this / name;
  fs::copy(fs::path{WEFT_SOURCE_FOLDER} / "rtl", copy);
  edit_files(copy, edits);
  return copy;
}

void Scratch::copy_examples(const std::vector<RtlEdit>& edits) const {
  for (const char* folder : {"examples/switches", "examples/router"}) {
    fs::copy(fs::path{WEFT_SOURCE_FOLDER} / folder, folder_.path(),
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
  edit_files(folder_.path(), edits);
}

void Scratch::write(const std::string& name, const std::string& text) const {
  fs::create_directories((*this / name).parent_path());
  write_file(*this / name, text);
}

}  // namespace weft::test
