#pragma once

#include <boost/context/fiber.hpp>
#include <exception>
#include <functional>

namespace weft {

/// A function with a stack of its own, that can stop and go on.
class Coroutine {
 public:
  Coroutine(std::size_t stack_bytes, std::function<void()> body);
  Coroutine(const Coroutine&) = delete;
  Coroutine& operator=(const Coroutine&) = delete;

  /// One that has not ended is unwound. Boost would do that too, but crashes if the body has a
  /// catch (...). A body that catches this and yields again is abandoned, with its stack.
  ~Coroutine();

  /// Runs it until it yields or ends. What it throws is thrown from here.
  void resume();

  /// Call from within it.
  void yield();

  bool has_ended() const { return !inner_.fiber; }

 private:
  struct Cancelled {};

  struct Side {
    boost::context::fiber fiber;
    const void* stack_bottom = nullptr;
    std::size_t stack_bytes = 0;
  };

  static void switch_to(Side& side);

  bool is_cancelled_ = false;
  std::exception_ptr thrown_;
  Side outer_;
  Side inner_;
};

}  // namespace weft
