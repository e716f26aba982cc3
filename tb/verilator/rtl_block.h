#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "weft/tb/verilator/bridge/block_api.h"

namespace weft {

/// Loads a library that BlockBuilder made, for the life of the process. Throws InputError.
const bridge::BlockApi& load_block(const std::filesystem::path& library);

/// One instance of a Verilated block, and the words that hold its pins.
class RtlBlock {
 public:
  RtlBlock(const bridge::BlockApi& api, std::string name, unsigned pin_words,
           const std::vector<std::uint64_t>& settings)
      : api_(&api),
        name_(std::move(name)),
        instance_(api.create(name_.c_str(), settings.data()), api.destroy),
        words_(pin_words) {}

  /// Returns whether an output changed. If the RTL stops the simulation, this throws DesignFault.
  bool eval(bool clock, bool reset_n = true) {
    const bridge::Evaluation result = api_->eval(instance_.get(), clock, reset_n, words_.data());
    if (result.stopped != nullptr) report_stop(result.stopped);
    return result.outputs_changed;
  }

  std::uint64_t* words() { return words_.data(); }
  const std::string& name() const { return name_; }

 private:
  [[noreturn]] void report_stop(const char* reason) const;

  const bridge::BlockApi* api_;
  std::string name_;
  std::unique_ptr<void, void (*)(void*)> instance_;
  std::vector<std::uint64_t> words_;
};

}  // namespace weft
