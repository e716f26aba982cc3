#include "weft/topology/fabric_spec.h"

#include <fmt/format.h>

#include "weft/base/bits.h"
#include "weft/topology/families.h"

namespace weft {
namespace {

constexpr unsigned min_data_bits = 8;
constexpr unsigned max_depth_flits = 1024;
constexpr unsigned max_link_stages = 64;

Endpoint checked_size(const Family& family, std::uint64_t endpoints) {
  require_range("size", endpoints, 2, max_endpoints);
  if (!is_power_of_two(endpoints)) {
    const unsigned below = 1U << floor_log2(endpoints);
    throw InputError(fmt::format("the size must be a power of two; use {0}:{1} or {0}:{2}",
                                 family.name, below, 2 * below));
  }
  return static_cast<Endpoint>(endpoints);
}

}  // namespace

FabricSpec::FabricSpec(std::string_view family_name, std::uint64_t endpoint_count)
    : family(&find_named("family", family_name, families)),
      endpoints(checked_size(*family, endpoint_count)) {}

void validate(const FabricSpec& spec) {
  checked_size(*spec.family, spec.endpoints);
  require_range("depth", spec.depth_flits, 1, max_depth_flits);
  require_range("data width", spec.data_bits, min_data_bits, max_data_bits);
  require_range("stage count", spec.link_stages, 0, max_link_stages);
  require_range("stage count", spec.endpoint_stages, 0, max_link_stages);
}

std::string name_of(const FabricSpec& spec) {
  return fmt::format("{}:{}", spec.family->name, spec.endpoints);
}

}  // namespace weft
