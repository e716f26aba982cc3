#pragma once

#include <string>
#include <vector>

namespace weft {

/// 32 hexadecimal digits and four dashes, which stand for these texts in this order.
std::string hash_of(const std::vector<std::string>& texts);

}  // namespace weft
