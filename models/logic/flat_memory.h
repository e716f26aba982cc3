#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <new>

namespace weft::logic {

/// An allocator for state that is visited at random. It is aligned to the cache's lines, and if it
/// is large it asks for huge pages, without which most visits would also miss the TLB.
template <class Value>
struct FlatMemory {
  using value_type = Value;

  FlatMemory() = default;
  template <class Other>
  explicit FlatMemory(const FlatMemory<Other>& /*other*/) {}

  Value* allocate(std::size_t count) {
    void* const memory = ::operator new(count * sizeof(Value), alignment_for(count));
#ifdef MADV_HUGEPAGE
    if (is_large(count)) madvise(memory, count * sizeof(Value), MADV_HUGEPAGE);
#endif
    return static_cast<Value*>(memory);
  }
  void deallocate(Value* memory, std::size_t count) {
    ::operator delete(memory, alignment_for(count));
  }

  friend bool operator==(FlatMemory /*a*/, FlatMemory /*b*/) { return true; }
  friend bool operator!=(FlatMemory /*a*/, FlatMemory /*b*/) { return false; }

 private:
  static constexpr std::size_t huge_page_bytes = 2 << 20;

  static bool is_large(std::size_t count) { return count * sizeof(Value) >= huge_page_bytes; }
  static std::align_val_t alignment_for(std::size_t count) {
    return std::align_val_t{is_large(count) ? huge_page_bytes : 64};
  }
};

}  // namespace weft::logic
