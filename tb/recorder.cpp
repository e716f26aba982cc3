#include "weft/tb/recorder.h"

#include "weft/waves/deadlock_ring.h"
#include "weft/waves/gtkwave_layout.h"

namespace weft {

Recorder::Recorder(const Netlist& netlist, Engine& engine, const PacketTable& packets,
                   std::size_t events_kept, OutputFile* vcd)
    : netlist_(netlist), packets_(packets), file_(vcd), follows_packets_(!netlist.has_guests()) {
  for (const View& view : engine.views()) {
    view.engine->expect_probes();
    views_.push_back({view, BlockingMonitor{netlist, packets, events_kept}});
    if (vcd == nullptr) return;  // the other views matter only in a waveform
  }
  vcd_.emplace(*vcd);
  vcd_->open_scope(trace::top_scope);
  vcd_->declare("clk", clock_signal_ = vcd_->add_signal(1));
  vcd_->declare("cycle", cycle_signal_ = vcd_->add_signal(trace::cycle_bits));
  for (RecordedView& recorded : views_) {
    if (!recorded.view.engine->traits().carries_payload) recorded.overlay.emplace(netlist, packets);
    recorded.trace.emplace(*vcd_, recorded.view.name, netlist, packets);
  }
  vcd_->close_scope();
  vcd_->end_declarations();
}

void Recorder::record(Cycle cycle) {
  last_cycle_ = cycle;
  if (!first_packet_ && packets_.size() > 0) first_packet_ = packets_.oldest();
  if (vcd_) {
    vcd_->advance_to(cycle * trace::cycle_ns);
    vcd_->set(clock_signal_, 1);
    vcd_->set(cycle_signal_, cycle);
  }
  for (auto& [view, monitor, overlay, trace] : views_) {
    const StreamPins& pins = view.engine->probe();
    if (follows_packets_) monitor.observe(cycle, pins);
    if (trace) trace->write(overlay ? overlay->fill(pins) : pins, monitor.fronts());
  }
  if (vcd_) {
    vcd_->advance_to(cycle * trace::cycle_ns + trace::cycle_ns / 2);
    vcd_->set(clock_signal_, 0);
  }
  constexpr Cycle cycles_between_looks = 16;
  if (!netlist_.may_deadlock || cycle % cycles_between_looks != 0) return;
  deadlock_ = find_deadlock_ring(views_.front().monitor.occupancy(), netlist_, cycle);
  if (!deadlock_.empty()) {
    throw DesignFault(Check::Deadlock,
                      counted(deadlock_.size(), "packet") + " wait for each other in a ring");
  }
}

void Recorder::finish() {
  views_.front().monitor.finish();
  if (!vcd_) return;
  vcd_->advance_to((last_cycle_ + 1) * trace::cycle_ns);
  vcd_->flush();
  file_->commit();
}

std::optional<std::filesystem::path> Recorder::write_layout(
    std::optional<ChannelId> mismatch) const {
  Focus focus;
  if (mismatch) {
    focus = focus_on_channel(*mismatch, last_cycle_, netlist_);
  } else if (!deadlock_.empty()) {
    focus = focus_on_ring(deadlock_, netlist_);
  } else if (blocking().first()) {
    focus = focus_on_blocking(*blocking().first(), netlist_);
  } else if (first_packet_) {
    focus = focus_on_path(*first_packet_, netlist_);
  }
  std::vector<std::string_view> names;
  for (const RecordedView& recorded : views_) names.push_back(recorded.view.name);
  return write_gtkwave_layout(file_->path(), focus, names, netlist_);
}

}  // namespace weft
