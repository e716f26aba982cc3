#include "weft/waves/blocking_log.h"

#include <algorithm>
#include <tuple>

namespace weft {
namespace {

bool is_longer(const BlockingEvent& a, const BlockingEvent& b) {
  return std::tuple(b.cycles, a.cycle, a.packet.id) < std::tuple(a.cycles, b.cycle, b.packet.id);
}

auto rank_for_first(const BlockingEvent& event) {
  return std::tuple(event.wait.cause == Cause::SourceQueue, event.cycle, event.packet.id);
}

}  // namespace

void BlockingLog::add(const BlockingEvent& event) {
  ++count_;
  if (!first_ || rank_for_first(event) < rank_for_first(*first_)) first_ = event;
  if (heap_.size() == keep_) {
    if (keep_ == 0 || !is_longer(event, heap_.front())) return;
    std::pop_heap(heap_.begin(), heap_.end(), is_longer);
    heap_.pop_back();
  }
  heap_.push_back(event);
  std::push_heap(heap_.begin(), heap_.end(), is_longer);
}

std::vector<BlockingEvent> BlockingLog::longest() const {
  std::vector<BlockingEvent> events = heap_;
  std::sort_heap(events.begin(), events.end(), is_longer);
  return events;
}

}  // namespace weft
