#include "weft/tb/flow_order.h"

#include <algorithm>

namespace weft {

void FlowOrder::resize() {
  // Flows that share a bucket cost a branch that no processor predicts, so while the buckets fit in
  // a cache there are many of them. Past that, memory matters more.
  constexpr std::uint64_t cached_buckets = 1 << 16;
  const std::uint64_t slots = packets_.slot_count();
  const std::uint64_t buckets = std::max(std::min(4 * slots, cached_buckets), slots / 2);

  const std::vector<Link> old_next = std::exchange(next_, std::vector<Link>(slots));
  const std::vector<Link> old_newest = std::exchange(newest_, std::vector<Link>(buckets, none));
  bucket_shift_ = 64 - floor_log2(buckets);
  for (const Link newest : old_newest) {
    if (newest == none) continue;
    Link link = newest;
    do {
      link = old_next[tag_in(link) & (old_next.size() - 1)];
      append(packets_.at(tag_in(link)));
    } while (link != newest);
  }
}

}  // namespace weft
