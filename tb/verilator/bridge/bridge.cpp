#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <utility>

#include "Vblock.h"
#include "block_api.h"
#include "block_pins.h"  // each_input(), each_output() and each_setting(), which visit the pins
#include "verilated_syms.h"
#if VM_TRACE
#include "verilated_cov.h"
#include "verilated_vcd_c.h"
#endif

namespace {

using weft::bridge::Birth;
using weft::bridge::BlockApi;
using weft::bridge::Evaluation;
using weft::bridge::Stop;
using weft::bridge::Variable;

template <class Storage>
constexpr std::size_t words_in = (sizeof(Storage) + 7) / 8;

// Verilator keeps a pin in an integer or an array of them, which on a little-endian machine are
// the same bytes as 64-bit words. Both of these move `words` past the pin.
template <class Storage, class Word>
void drive_pin(Storage& pin, Word*& words) {
  std::memcpy(&pin, std::exchange(words, words + words_in<Storage>), sizeof pin);
}

/// Returns whether the pin had changed.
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

struct Context : VerilatedContext {
  Context() { threads(1); }  // or it would start one for each core
};

#if VM_TRACE
/// Coverage is counted by context, so here each instance has its own.
struct Surroundings : VerilatedVcdFile {
  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}
  ssize_t write(const char* text, ssize_t size) override {
    traced.append(text, size);
    return size;
  }

  Context context;
  std::string traced;
};
#else
struct Surroundings {
  static inline Context context;
};
#endif

struct Instance : Surroundings {
  explicit Instance(const Birth& given)
      : birth(given), block(prepare(context, given), given.name) {}

  static Context* prepare(Context& context, const Birth& birth) {
    Verilated::threadContextp(&context);
    context.time(0);  // a model may be added only then; each evaluation sets it again
    context.traceEverOn(VM_TRACE);
    context.randReset(static_cast<int>(birth.fill));
    context.randSeed(birth.seed);
    return &context;
  }

  Birth birth;
  Vblock block;
#if VM_TRACE
  std::unique_ptr<VerilatedVcdC> vcd;
  std::uint64_t dumps = 0;
#endif
};

// Verilator's hooks are free functions, so they find here what is being evaluated.
struct {
  const Birth* birth = nullptr;
  std::uint64_t time = 0;
  std::string last_error;
  std::string reason;
  Stop stop{};
  bool has_stopped = false;
} running;

void note_stop(Stop::Kind kind, const char* file, int line, const std::string& why) {
  const std::string said = std::exchange(running.last_error, "");
  if (std::exchange(running.has_stopped, true) && kind != Stop::Kind::NeverSettles &&
      (kind == running.stop.kind || kind == Stop::Kind::WhileRunning)) {
    return;
  }
  running.reason = why + " at " + file + ":" + std::to_string(line) + said;
  running.stop = {kind, running.reason.c_str()};
}

/// Verilator puts initial blocks in functions that it names after them.
[[maybe_unused]] Stop::Kind kind_in(const char* function) {
  return std::strstr(function, "_eval_initial") == nullptr ? Stop::Kind::WhileRunning
                                                           : Stop::Kind::InInitialBlock;
}

[[maybe_unused]] void note_assertion(const char* function, const char* file, int line,
                                     const char* /*scope*/, bool /*may_go_on*/ = true) {
  note_stop(kind_in(function), file, line, "an assertion or $stop");
}

void* create(const Birth& birth) {
  auto* const instance = new Instance{birth};
  [[maybe_unused]] const std::uint64_t* words = birth.settings;
  each_setting(instance->block, [&](auto& pin) { drive_pin(pin, words); });
  return instance;
}

void destroy(void* opaque) {
  const std::unique_ptr<Instance> instance{static_cast<Instance*>(opaque)};
  Verilated::threadContextp(&instance->context);
}

void set_time(std::uint64_t time) { running.time = time; }

Evaluation eval(void* opaque, std::uint64_t* words) {
  Instance& instance = *static_cast<Instance*>(opaque);
  if (VM_TRACE) Verilated::threadContextp(&instance.context);
  instance.context.time(running.time);
  running.birth = &instance.birth;
  running.has_stopped = false;
  each_input(instance.block, [&](auto& pin) { drive_pin(pin, words); });
  try {
    instance.block.eval();
  } catch (const std::runtime_error&) {  // from vl_fatal(), which has noted the stop
    return {false, &running.stop};
  }
  bool changed = false;
  each_output(instance.block, [&](const auto& pin) { changed |= sample_pin(pin, words); });
  return {changed, running.has_stopped ? &running.stop : nullptr};
}

// Verilator's versions each have one of these.
template <class Found>
auto bits_in(const Found& found, int /*preferred*/) -> decltype(found.entBits()) {
  return found.entBits();
}
template <class Found>
auto bits_in(const Found& found, long /*otherwise*/) {
  return found.packed().elements();
}

Variable find_variable(void* opaque, const char* scope, const char* name) {
  const VerilatedScope* const within = static_cast<Instance*>(opaque)->context.scopeFind(scope);
  const VerilatedVar* const found = within == nullptr ? nullptr : within->varFind(name);
  if (found == nullptr || found->vltype() < VLVT_UINT8 || found->vltype() > VLVT_WDATA) return {};
  return {static_cast<const unsigned char*>(found->datap()),
          static_cast<unsigned>(bits_in(*found, 0)),
          static_cast<unsigned>(found->totalSize() / found->entSize()), found->entSize()};
}

#if VM_TRACE
const char* trace(void* opaque) {
  Instance& instance = *static_cast<Instance*>(opaque);
  Verilated::threadContextp(&instance.context);
  instance.traced.clear();
  if (instance.vcd) {
    instance.vcd->dump(++instance.dumps);
  } else {
    constexpr int all_levels = 99;
    instance.vcd = std::make_unique<VerilatedVcdC>(&instance);
    instance.block.trace(instance.vcd.get(), all_levels);
    instance.vcd->open("in memory");
  }
  instance.vcd->flush();
  return instance.traced.c_str();
}

void write_coverage(void* opaque, const char* path) {
  static_cast<Instance*>(opaque)->context.coveragep()->write(path);
}
#else
constexpr std::nullptr_t trace{};
constexpr std::nullptr_t write_coverage{};
#endif

}  // namespace

/// The runtime is compiled with this as VL_PRINTF.
void weft_print(const char* text) {
  running.birth->print(running.birth->listener, text);
  // An assertion's words come just before its stop, after its scope.
  const char* const failed = std::strstr(text, "Assertion failed in ");
  const char* const words = failed == nullptr ? nullptr : std::strstr(failed, ": ");
  if (words != nullptr) running.last_error.assign(words, std::strcspn(words, "\n"));
}

/// The runtime calls this for fopen(), as it does for $readmemh.
std::FILE* weft_open(const char* path, const char* mode) {
  if (mode[0] == 'r') running.birth->note_read(running.birth->listener, path);
  return std::fopen(path, mode);
}

// Verilator's own version of this ends the process.
void vl_fatal(const char* filename, int linenum, const char* /*hier*/, const char* msg) {
  const bool is_loop = std::strstr(msg, "converge") != nullptr;
  note_stop(is_loop ? Stop::Kind::NeverSettles : Stop::Kind::WhileRunning, filename, linenum, msg);
  throw std::runtime_error(msg);
}

extern "C" [[gnu::visibility("default")]] const BlockApi* weft_block_api() {
  static constexpr BlockApi api{create,        destroy, set_time,      eval,
                                find_variable, trace,   write_coverage};
  return &api;
}

// The block's code follows this file, and so stops through these. It then goes on, since a stop
// before the first reset may mean nothing.
#define VL_STOP_MT(...) note_assertion(__func__, __VA_ARGS__)
#define VL_FINISH_MT(file, line, scope) note_stop(kind_in(__func__), file, line, "$finish")
