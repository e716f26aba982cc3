#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "weft/logic/word.h"

// The Word of models/logic as a SIMD vector, and the lane tricks that wire such Words together.
// Only kernel.cpp includes this. Its namespace differs with the instruction set, so that the linker
// cannot hand one set's copy of a function to another.
namespace weft::fast::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
struct Flags {
  using Tag = hn::ScalableTag<Lane>;

  /// From the low bits of `bits`, lane 0 first.
  static Flags from_bits(std::uint64_t bits) {
    return {hn::LoadMaskBits(Tag{}, reinterpret_cast<const std::uint8_t*>(&bits))};
  }

  std::uint64_t bits() const {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Tag{}, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  }

  friend Flags operator!(Flags a) { return {hn::Not(a.mask)}; }
  friend Flags operator&&(Flags a, Flags b) { return {hn::And(a.mask, b.mask)}; }
  friend Flags operator||(Flags a, Flags b) { return {hn::Or(a.mask, b.mask)}; }
  friend bool any(Flags a) { return !hn::AllFalse(Tag{}, a.mask); }

  hn::Mask<Tag> mask;
};

template <class Lane>
struct Lanes {
  using Tag = hn::ScalableTag<Lane>;
  using Flag = Flags<Lane>;
  static constexpr std::size_t count = hn::MaxLanes(Tag{});

  static Lanes all(Lane value) { return {hn::Set(Tag{}, value)}; }

  static Lanes load32(const std::uint32_t* from) {
    const auto narrow = hn::LoadU(hn::Rebind<std::uint32_t, Tag>{}, from);
    if constexpr (std::is_same_v<Lane, std::uint32_t>) {
      return {narrow};
    } else {
      return {hn::PromoteTo(Tag{}, narrow)};
    }
  }

  void store32(std::uint32_t* to) const {
    const hn::Rebind<std::uint32_t, Tag> narrow;
    if constexpr (std::is_same_v<Lane, std::uint32_t>) {
      hn::StoreU(vector, narrow, to);
    } else {
      hn::StoreU(hn::TruncateTo(narrow, vector), narrow, to);
    }
  }

  /// Lane i of the result is lane `indices[i]` of this.
  Lanes permuted(Lanes indices) const {
    return {hn::TableLookupLanes(vector, hn::IndicesFromVec(Tag{}, indices.vector))};
  }

  friend Lanes operator&(Lanes a, Lanes b) { return {hn::And(a.vector, b.vector)}; }
  friend Lanes operator|(Lanes a, Lanes b) { return {hn::Or(a.vector, b.vector)}; }
  friend Lanes operator+(Lanes a, Lanes b) { return {hn::Add(a.vector, b.vector)}; }
  friend Lanes operator<<(Lanes a, unsigned by) {
    return {hn::ShiftLeftSame(a.vector, static_cast<int>(by))};
  }
  friend Lanes operator>>(Lanes a, unsigned by) {
    return {hn::ShiftRightSame(a.vector, static_cast<int>(by))};
  }

  friend Flag is_flit(Lanes a) { return a.has(logic::valid_bit); }
  friend Flag is_last(Lanes a) { return a.has(logic::last_bit); }
  friend Flag top_bit(Lanes a) { return a.has(Lane{1} << (8 * sizeof(Lane) - 1)); }
  friend Lanes keep_if(Flag flag, Lanes a) { return {hn::IfThenElseZero(flag.mask, a.vector)}; }
  friend Lanes drop_if(Flag flag, Lanes a) { return {hn::IfThenZeroElse(flag.mask, a.vector)}; }
  friend Lanes choose(Flag flag, Lanes if_set, Lanes if_clear) {
    return {hn::IfThenElse(flag.mask, if_set.vector, if_clear.vector)};
  }

  Flag has(Lane bit) const { return {hn::TestBit(vector, all(bit).vector)}; }

  hn::Vec<Tag> vector;
};

}  // namespace weft::fast::HWY_NAMESPACE
