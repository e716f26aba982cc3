#include "weft/tb/verilator/rtl_block.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "weft/base/text.h"

namespace weft {

const bridge::BlockApi& load_block(const std::filesystem::path& library) {
  // Never closed: Verilator's runtime leaves thread-local objects that point into its code.
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = handle == nullptr ? nullptr : dlsym(handle, "weft_block_api");
  if (entry == nullptr) {
    throw InputError(fmt::format("{}; delete that file, and it will be built again", dlerror()));
  }
  return *reinterpret_cast<decltype(&weft_block_api)>(entry)();
}

void RtlBlock::report_stop(const char* reason) const {
  throw DesignFault(Check::Assertion, fmt::format("{} stopped on {}", name_, reason));
}

}  // namespace weft
