#include "weft/base/temporary_folder.h"

#include <cstdlib>
#include <string>

#include "weft/base/errors.h"

namespace weft {

namespace fs = std::filesystem;

TemporaryFolder::TemporaryFolder() {
  std::error_code no_folder;
  std::string name = fs::temp_directory_path(no_folder) / "weft-XXXXXX";
  if (no_folder || mkdtemp(name.data()) == nullptr) {
    throw InputError("cannot make a temporary folder; set TMPDIR to a writable one");
  }
  path_ = fs::absolute(name);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code left_for_the_system;
  fs::remove_all(path_, left_for_the_system);
}

}  // namespace weft
