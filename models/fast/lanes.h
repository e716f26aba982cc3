#pragma once

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Only kernel.cpp includes this. Its namespace differs with the instruction set, so that the linker
// cannot hand one set's copy of a function to another.
namespace weft::fast::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The Word of models/logic as a SIMD vector, and the lane tricks that wire such Words together.
template <class Lane>
struct Lanes {
  using Tag = hn::ScalableTag<Lane>;
  using Signed = hn::RebindToSigned<Tag>;
  using Narrow = hn::Rebind<std::uint32_t, Tag>;
  static constexpr std::size_t count = hn::MaxLanes(Tag{});

  static Lanes all(Lane value) { return {hn::Set(Tag{}, value)}; }
  static Lanes load(const Lane* from) { return {hn::Load(Tag{}, from)}; }

  static Lanes load32(const std::uint32_t* from) {
    if constexpr (std::is_same_v<Lane, std::uint32_t>) {
      return {hn::LoadU(Tag{}, from)};
    } else {
      return {hn::PromoteTo(Tag{}, hn::LoadU(Narrow{}, from))};
    }
  }

  void store32(std::uint32_t* to) const {
    if constexpr (std::is_same_v<Lane, std::uint32_t>) {
      hn::StoreU(vector, Tag{}, to);
    } else {
      hn::StoreU(hn::TruncateTo(Narrow{}, vector), Narrow{}, to);
    }
  }

  /// Clears each lane i for which bit i is 0.
  Lanes masked_by(std::uint64_t bits) const {
    const auto mask = hn::LoadMaskBits(Tag{}, reinterpret_cast<const std::uint8_t*>(&bits));
    return {hn::IfThenElseZero(mask, vector)};
  }

  /// Bit i is the top bit of lane i.
  std::uint64_t top_bits() const {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(Signed{}, negative(), reinterpret_cast<std::uint8_t*>(&bits));
    return bits;
  }

  /// Lane i of the result is lane `indices[i]` of this.
  Lanes permuted(Lanes indices) const {
    return {hn::TableLookupLanes(vector, hn::IndicesFromVec(Tag{}, indices.vector))};
  }

  // An exclusive or, unlike Highway's Not, is open to the compiler to fuse with its neighbours.
  friend Lanes operator~(Lanes a) { return {hn::Xor(a.vector, all(~Lane{0}).vector)}; }
  friend Lanes operator&(Lanes a, Lanes b) { return {hn::And(a.vector, b.vector)}; }
  friend Lanes operator|(Lanes a, Lanes b) { return {hn::Or(a.vector, b.vector)}; }
  friend Lanes operator<<(Lanes a, unsigned by) {
    if (by == 1) return {hn::Add(a.vector, a.vector)};
    return {hn::ShiftLeftSame(a.vector, static_cast<int>(by))};
  }
  friend Lanes operator>>(Lanes a, unsigned by) {
    return {hn::ShiftRightSame(a.vector, static_cast<int>(by))};
  }

  friend bool any_top_bit(Lanes a) { return !hn::AllFalse(Signed{}, a.negative()); }
  friend Lanes low_bit_to_top(Lanes a) { return {hn::ShiftLeft<8 * sizeof(Lane) - 1>(a.vector)}; }
  friend Lanes choose_by_top_bit(Lanes condition, Lanes if_set, Lanes if_clear) {
    // Not IfNegativeThenElse, which in Highway 1.0.3 is wrong on SSSE3.
    const auto mask = hn::RebindMask(Tag{}, condition.negative());
    return {hn::IfThenElse(mask, if_set.vector, if_clear.vector)};
  }

  auto negative() const { return hn::Lt(hn::BitCast(Signed{}, vector), hn::Zero(Signed{})); }

  hn::Vec<Tag> vector = hn::Zero(Tag{});
};

}  // namespace weft::fast::HWY_NAMESPACE
