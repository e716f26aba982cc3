#pragma once

#include <deque>
#include <filesystem>
#include <optional>

#include "weft/engine/engine.h"
#include "weft/tb/payload_overlay.h"
#include "weft/waves/blocking_monitor.h"
#include "weft/waves/view_trace.h"

namespace weft {

/// Looks inside an engine in each cycle, to find blocking and to write a VCD of all its views.
class Recorder {
 public:
  /// With no `vcd`, it only finds blocking.
  Recorder(const Netlist& netlist, Engine& engine, const PacketTable& packets,
           std::size_t events_kept, OutputFile* vcd);

  /// If the netlist may deadlock, this throws DesignFault soon after it does.
  void record(Cycle cycle);

  const std::vector<BlockingEvent>& deadlock() const { return deadlock_; }

  /// Ends the open waits and completes the VCD.
  void finish();

  /// In the engine's first view.
  const BlockingLog& blocking() const { return views_.front().monitor.log(); }

  /// Writes the GTKWave layout of the VCD, as write_gtkwave_layout() does. It opens on `mismatch`
  /// in the last cycle, or else on the deadlock, or else on the first blocking, or else on the
  /// first packet.
  std::optional<std::filesystem::path> write_layout(std::optional<ChannelId> mismatch) const;

 private:
  struct RecordedView {
    View view;
    BlockingMonitor monitor;
    std::optional<PayloadOverlay> overlay{};
    std::optional<ViewTrace> trace{};
  };

  const Netlist& netlist_;
  const PacketTable& packets_;
  OutputFile* file_;
  bool follows_packets_;  // which takes knowing how each block holds them
  std::optional<VcdWriter> vcd_;
  VcdWriter::Signal clock_signal_ = 0;
  VcdWriter::Signal cycle_signal_ = 0;
  std::deque<RecordedView> views_;
  std::optional<Packet> first_packet_;
  std::vector<BlockingEvent> deadlock_;
  Cycle last_cycle_ = 0;
};

}  // namespace weft
