#pragma once

#include <array>
#include <string_view>

#include "weft/topology/multistage.h"

namespace weft {

// Each wires a network of 2^address_bits endpoints, in the file of the same name.
Multistage baseline(unsigned address_bits);
Multistage butterfly(unsigned address_bits);
Multistage fly(unsigned address_bits);
Multistage omega(unsigned address_bits);

struct Family {
  std::string_view name;
  Multistage (*wire)(unsigned address_bits);
};

inline constexpr std::array<Family, 4> families{{
    {"omega", omega},
    {"butterfly", butterfly},
    {"fly", fly},
    {"baseline", baseline},
}};

}  // namespace weft
