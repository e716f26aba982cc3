#include "weft/tb/program/coroutine.h"

#include <boost/context/protected_fixedsize_stack.hpp>
#include <utility>

// AddressSanitizer reports false faults unless it is told of each change of stack. These are null
// in a program that is built without it.
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(  // NOLINT: its name
    void** state, const void* bottom, std::size_t bytes);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(  // NOLINT: its name
    void* state, const void** old_bottom, std::size_t* old_bytes);
}

namespace weft {
namespace {

bool is_sanitized() { return __sanitizer_start_switch_fiber != nullptr; }

}  // namespace

Coroutine::Coroutine(std::size_t stack_bytes, std::function<void()> body) {
  namespace context = boost::context;
  context::protected_fixedsize_stack allocator{stack_bytes};
  const context::stack_context stack = allocator.allocate();
  inner_.stack_bottom = static_cast<const char*>(stack.sp) - stack.size;
  inner_.stack_bytes = stack.size;
  const auto run = [this, body = std::move(body)](context::fiber&& outer) {
    outer_.fiber = std::move(outer);
    if (is_sanitized())
      __sanitizer_finish_switch_fiber(nullptr, &outer_.stack_bottom, &outer_.stack_bytes);
    try {
      if (!is_cancelled_) body();
    } catch (...) {
      thrown_ = std::current_exception();
    }
    if (is_sanitized())
      __sanitizer_start_switch_fiber(nullptr, outer_.stack_bottom, outer_.stack_bytes);
    return std::move(outer_.fiber);
  };
  inner_.fiber = {std::allocator_arg, context::preallocated{stack.sp, stack.size, stack}, allocator,
                  run};
}

Coroutine::~Coroutine() {
  is_cancelled_ = true;
  if (inner_.fiber) switch_to(inner_);
  if (inner_.fiber) new (&inner_.fiber) boost::context::fiber{};
}

void Coroutine::resume() {
  switch_to(inner_);
  if (thrown_) std::rethrow_exception(thrown_);
}

void Coroutine::yield() {
  switch_to(outer_);
  if (is_cancelled_) throw Cancelled{};
}

void Coroutine::switch_to(Side& side) {
  void* state = nullptr;
  if (is_sanitized()) __sanitizer_start_switch_fiber(&state, side.stack_bottom, side.stack_bytes);
  side.fiber = std::move(side.fiber).resume();
  if (is_sanitized()) __sanitizer_finish_switch_fiber(state, &side.stack_bottom, &side.stack_bytes);
}

}  // namespace weft
