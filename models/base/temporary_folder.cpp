#include "weft/base/temporary_folder.h"

#include <cstdlib>
#include <string>

#include "weft/base/errors.h"

namespace weft {
namespace {

std::string make_temporary_folder() {
  std::error_code no_folder;
  std::string name = std::filesystem::temp_directory_path(no_folder) / "weft-XXXXXX";
  if (no_folder || mkdtemp(name.data()) == nullptr) {
    throw InputError("cannot make a temporary folder; set TMPDIR to a writable one");
  }
  return name;
}

}  // namespace

TemporaryFolder::TemporaryFolder() : Transient(make_temporary_folder()) {}

}  // namespace weft
