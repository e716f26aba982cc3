#include "weft/tb/design/flit.h"

#include <fmt/format.h>

#include "weft/base/bits.h"

namespace weft {

std::string hex_of(const Flit& flit, Role field) {
  const std::uint64_t* const words = &flit[field];
  unsigned top = Flit::max_bits(field) / 64 - 1;
  while (top > 0 && words[top] == 0) --top;
  std::string text = fmt::format("{:#x}", words[top]);
  while (top > 0) text += fmt::format("{:016x}", words[--top]);
  return text;
}

void set_hex(Flit& flit, Role field, std::string_view text, unsigned bits) {
  constexpr std::size_t digits_in_a_word = 16;
  const bool is_hex = starts_with(text, "0x") || starts_with(text, "0X");
  std::string_view rest = text.substr(is_hex ? 2 : 0);
  unsigned done = 0;
  do {
    const std::size_t start = is_hex ? rest.size() - std::min(rest.size(), digits_in_a_word) : 0;
    const std::uint64_t word = parse_count((is_hex ? "0x" : "") + std::string{rest.substr(start)});
    if (word != 0 && done + bit_width(word) > bits) {
      throw InputError(fmt::format("{} {} does not fit the design's {}", name_of(field), text,
                                   counted(bits, "bit")));
    }
    if (done < bits) (&flit[field])[done / 64] = word;
    rest = rest.substr(0, start);
    done += 64;
  } while (!rest.empty());
}

}  // namespace weft
