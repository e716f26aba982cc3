#pragma once

#include <systemc>

#include <array>
#include <cstdint>
#include <iomanip>
#include <ostream>
#include <string>

namespace weft {

/// A data pin of up to 64 * Words bits, low word first. Unlike sc_bv, it is copied without
/// allocating, and signals copy their values at every write.
template <std::size_t Words>
struct DataPin {
  friend bool operator==(const DataPin& a, const DataPin& b) {
    std::uint64_t differ = 0;  // comparing the arrays would call memcmp at every write
    for (std::size_t word = 0; word < Words; ++word) differ |= a.words[word] ^ b.words[word];
    return differ == 0;
  }

  friend std::ostream& operator<<(std::ostream& out, const DataPin& pin) {
    const std::ios::fmtflags flags = out.flags(std::ios::hex);
    const char fill = out.fill('0');
    for (std::size_t word = Words; word-- > 0;) out << std::setw(16) << pin.words[word];
    out.fill(fill);
    out.flags(flags);
    return out;
  }

  friend void sc_trace(sc_core::sc_trace_file* file, const DataPin& pin, const std::string& name) {
    for (std::size_t word = 0; word < Words; ++word) {
      sc_core::sc_trace(file, pin.words[word], name + "_word" + std::to_string(word));
    }
  }

  std::array<std::uint64_t, Words> words{};
};

}  // namespace weft
