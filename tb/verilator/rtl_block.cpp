#include "weft/tb/verilator/rtl_block.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <string_view>

#include "weft/base/text.h"

namespace weft {

const bridge::BlockApi& load_block(const std::filesystem::path& library, Port ports,
                                   const PinWidths& widths) {
  // Never closed: Verilator's runtime leaves thread-local objects that point into its code.
  void* const handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* const entry = handle == nullptr ? nullptr : dlsym(handle, "weft_block_api");
  if (entry == nullptr) {
    throw InputError(fmt::format("{}; delete that file, and it will be built again", dlerror()));
  }
  const bridge::BlockApi& api = *reinterpret_cast<decltype(&weft_block_api)>(entry)();

  constexpr std::array<std::string_view, bridge::PinCount> names{
      "valid_i", "last_i", "route_i", "user_i", "data_i", "ready_i",
      "valid_o", "last_o", "route_o", "user_o", "data_o", "ready_o"};
  for (std::size_t pin = 0; pin < bridge::PinCount; ++pin) {
    const unsigned bits = ports * widths[pin];
    if (api.first_word[pin + 1] - api.first_word[pin] != divide_up(bits, 64)) {
      throw InputError(fmt::format("the RTL's pin {} has the wrong width; make it {}", names[pin],
                                   counted(bits, "bit")));
    }
  }
  return api;
}

void RtlBlock::report_stop(const char* reason) const {
  throw DesignFault(Check::Assertion, fmt::format("{} stopped on {}", name_, reason));
}

}  // namespace weft
