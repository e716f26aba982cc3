#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "weft/base/bits.h"
#include "weft/base/types.h"
#include "weft/tb/verilator/bridge/block_api.h"

namespace weft {

/// The bits that one port has of each pin, in the order of bridge::Pin.
using PinWidths = std::array<unsigned, bridge::PinCount>;

/// Loads a library that BlockBuilder made, for the life of the process. Throws InputError if its
/// pins are too small or too large for `ports` ports of these widths.
const bridge::BlockApi& load_block(const std::filesystem::path& library, Port ports,
                                   const PinWidths& widths);

/// One instance of a Verilated block, with access to bit fields of its flattened pins.
class RtlBlock {
 public:
  RtlBlock(const bridge::BlockApi& api, std::string name)
      : api_(&api),
        name_(std::move(name)),
        instance_(api.create(name_.c_str()), api.destroy),
        words_(api.first_word.back()) {}

  /// Returns whether an output changed. If the RTL stops the simulation, this throws DesignFault.
  bool eval(bool clock, bool reset_n = true) {
    const bridge::Evaluation result = api_->eval(instance_.get(), clock, reset_n, words_.data());
    if (result.stopped != nullptr) report_stop(result.stopped);
    return result.outputs_changed;
  }

  /// The low 64 bits of a pin.
  std::uint64_t& word(bridge::Pin pin) { return words_[api_->first_word[pin]]; }

  /// A field is up to 64 bits wide.
  std::uint64_t read(bridge::Pin pin, unsigned offset, unsigned bits) {
    const std::uint64_t* const at = &word(pin) + offset / 64;
    const unsigned shift = offset % 64;
    const std::uint64_t spill = shift + bits > 64 ? at[1] << (64 - shift) : 0;
    return (at[0] >> shift | spill) & low_bits(bits);
  }

  void write(bridge::Pin pin, unsigned offset, unsigned bits, std::uint64_t value) {
    std::uint64_t* const at = &word(pin) + offset / 64;
    const unsigned shift = offset % 64;
    at[0] = (at[0] & ~(low_bits(bits) << shift)) | value << shift;
    if (shift + bits > 64) at[1] = (at[1] & ~low_bits(shift + bits - 64)) | value >> (64 - shift);
  }

  const std::string& name() const { return name_; }

 private:
  [[noreturn]] void report_stop(const char* reason) const;

  const bridge::BlockApi* api_;
  std::string name_;
  std::unique_ptr<void, void (*)(void*)> instance_;
  std::vector<std::uint64_t> words_;
};

}  // namespace weft
