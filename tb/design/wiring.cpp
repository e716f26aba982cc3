#include "weft/tb/design/wiring.h"

namespace weft {

void Wiring::add(const BitPlaces& pins, unsigned first_bit) {
  for (unsigned index = 0; index < pins.size(); ++index) {
    const unsigned pin = pins[index];
    const unsigned bit = first_bit + index;
    if (index > 0 && pin == pins[index - 1] + 1 && pin % 64 != 0 && bit % 64 != 0) {
      runs_.back().mask = runs_.back().mask << 1 | 1;
    } else {
      runs_.push_back({1, pin / 64, static_cast<std::uint16_t>(bit / 64),
                       static_cast<std::uint8_t>(pin % 64), static_cast<std::uint8_t>(bit % 64)});
    }
  }
}

VcSignal::VcSignal(const BitPlaces& bits, const BitPlaces& number) {
  bits_.add(bits);
  number_.add(number);
  is_one_run_ = bits_.runs().size() == 1 && number.empty();
  if (is_one_run_) run_ = bits_.runs().front();
}

}  // namespace weft
