#include <cstring>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "Vblock.h"
#include "block_api.h"
#include "block_pins.h"  // inputs_of(), outputs_of() and settings_of(), which give tuples of pins

namespace {

using weft::bridge::BlockApi;
using weft::bridge::Evaluation;

template <class Storage>
constexpr std::size_t words_in = (sizeof(Storage) + 7) / 8;

// Verilator keeps a pin in an integer or an array of them, which on a little-endian machine are
// the same bytes as 64-bit words. Returns the number of words read.
template <class... Storage>
std::size_t drive(std::tuple<Storage&...> pins, [[maybe_unused]] const std::uint64_t* words) {
  std::apply(
      [&](Storage&... pin) {
        ((std::memcpy(&pin, words, sizeof pin), words += words_in<Storage>), ...);
      },
      pins);
  return (words_in<Storage> + ... + 0);
}

/// Moves `words` past the pin, and returns whether it had changed.
template <class Storage>
bool sample_pin(const Storage& pin, std::uint64_t*& words) {
  std::uint64_t* const at = std::exchange(words, words + words_in<Storage>);
  if constexpr (std::is_integral_v<Storage>) {
    return std::exchange(*at, pin) != pin;  // a word stored in parts is slow to load
  } else {
    const bool changed = std::memcmp(at, pin.data(), sizeof pin) != 0;
    std::memcpy(at, pin.data(), sizeof pin);
    return changed;
  }
}

template <class... Storage>
bool sample(std::tuple<Storage&...> pins, std::uint64_t* words) {
  bool changed = false;
  std::apply([&](Storage&... pin) { ((changed |= sample_pin(pin, words)), ...); }, pins);
  return changed;
}

/// One for all instances, since each context would start threads of its own.
VerilatedContext& shared_context() {
  static struct Context : VerilatedContext {
    Context() {
      threads(1);
      randReset(2);  // registers start at random, so that a missing reset shows
      randSeed(1);
    }
  } context;
  return context;
}

void* create(const char* name, const std::uint64_t* settings) {
  auto* const block = new Vblock{&shared_context(), name};
  drive(settings_of(*block), settings);
  return block;
}

void set_time(std::uint64_t time) { shared_context().time(time); }

void destroy(void* instance) { delete static_cast<Vblock*>(instance); }

Evaluation eval(void* instance, bool clock, bool reset_n, std::uint64_t* words) {
  Vblock& block = *static_cast<Vblock*>(instance);
  block.clk_i = clock ? 1 : 0;
  block.rst_ni = reset_n ? 1 : 0;
  words += drive(inputs_of(block), words);
  try {
    block.eval();
  } catch (const std::runtime_error& stop) {
    static std::string reason;
    return {false, reason.assign(stop.what()).c_str()};
  }
  return {sample(outputs_of(block), words), nullptr};
}

[[noreturn]] void stop(const char* file, int line, const std::string& why) {
  throw std::runtime_error(why + " at " + file + ":" + std::to_string(line));
}

}  // namespace

// Verilator's own versions of these end the process.
void vl_stop(const char* filename, int linenum, const char* /*hier*/) {
  stop(filename, linenum, "an assertion or $stop");
}
void vl_finish(const char* filename, int linenum, const char* /*hier*/) {
  stop(filename, linenum, "$finish");
}
void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  stop(filename, linenum, msg);
}

extern "C" [[gnu::visibility("default")]] const BlockApi* weft_block_api() {
  static constexpr BlockApi api{create, destroy, set_time, eval};
  return &api;
}
