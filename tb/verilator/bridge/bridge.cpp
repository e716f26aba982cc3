#include <cstring>
#include <stdexcept>
#include <string>
#include <tuple>
#include <utility>

#include "Vblock.h"
#include "block_api.h"

namespace {

using weft::bridge::BlockApi;
using weft::bridge::Evaluation;
using weft::bridge::PinCount;
using weft::bridge::ValidOut;

/// In the order of weft::bridge::Pin.
auto pins_of(Vblock& block) {
  return std::tie(block.valid_i, block.last_i, block.route_i, block.user_i, block.data_i,
                  block.ready_i, block.valid_o, block.last_o, block.route_o, block.user_o,
                  block.data_o, block.ready_o);
}

using Pins = decltype(pins_of(std::declval<Vblock&>()));
using EveryPin = std::make_index_sequence<PinCount>;

template <std::size_t... Pin>
constexpr auto lay_out(std::index_sequence<Pin...> /*pins*/) {
  std::array<std::size_t, PinCount + 1> first_word{};
  ((first_word[Pin + 1] = first_word[Pin] + (sizeof(std::tuple_element_t<Pin, Pins>) + 7) / 8),
   ...);
  return first_word;
}

constexpr auto first_word = lay_out(EveryPin{});

// Verilator keeps a pin in an integer or an array of them, which on a little-endian machine are
// the same bytes as 64-bit words.
template <std::size_t... Pin>
void drive(const Pins& pins, const std::uint64_t* words, std::index_sequence<Pin...> /*inputs*/) {
  (std::memcpy(&std::get<Pin>(pins), words + first_word[Pin], sizeof std::get<Pin>(pins)), ...);
}

/// Returns whether the pin had changed.
template <class Storage>
bool sample_pin(const Storage& pin, std::uint64_t* words) {
  if constexpr (std::is_integral_v<Storage>) {
    return std::exchange(*words, pin) != pin;  // a word stored in parts is slow to load
  } else {
    const bool changed = std::memcmp(words, pin.data(), sizeof pin) != 0;
    std::memcpy(words, pin.data(), sizeof pin);
    return changed;
  }
}

template <std::size_t... Pin>
bool sample(const Pins& pins, std::uint64_t* words, std::index_sequence<Pin...> /*outputs*/) {
  return (int{sample_pin(std::get<ValidOut + Pin>(pins), words + first_word[ValidOut + Pin])} +
          ...) != 0;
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

void* create(const char* name) { return new Vblock{&shared_context(), name}; }

void destroy(void* instance) { delete static_cast<Vblock*>(instance); }

Evaluation eval(void* instance, bool clock, bool reset_n, std::uint64_t* words) {
  Vblock& block = *static_cast<Vblock*>(instance);
  block.clk_i = clock ? 1 : 0;
  block.rst_ni = reset_n ? 1 : 0;
  drive(pins_of(block), words, std::make_index_sequence<ValidOut>{});
  try {
    block.eval();
  } catch (const std::runtime_error& stop) {
    static std::string reason;
    return {false, reason.assign(stop.what()).c_str()};
  }
  return {sample(pins_of(block), words, std::make_index_sequence<PinCount - ValidOut>{}), nullptr};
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
  static constexpr BlockApi api{first_word, create, destroy, eval};
  return &api;
}
