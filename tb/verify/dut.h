#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "weft/tb/design/design.h"

namespace weft {

/// A packet's place in its episode.
using PacketIndex = std::uint32_t;
inline constexpr PacketIndex no_packet = ~PacketIndex{0};

struct PortPins {
  std::uint64_t valid = 0;  ///< a bit for each VC
  std::uint64_t flow = 0;   ///< ready or credit, likewise
  Flit flit;
  PacketIndex packet = no_packet;  ///< no pin: what the testbench knows the flit to be part of
};

/// The ports of a switch in one cycle, whatever its pins are called.
struct SwitchPins {
  explicit SwitchPins(const PortMap& ports)
      : inputs(ports.inputs.size()), outputs(ports.outputs.size()) {}

  std::vector<PortPins> inputs;
  std::vector<PortPins> outputs;
  bool is_in_reset = false;
  std::optional<Cycle> cycle;  ///< of the episode; none around a reset
};

/// The VCs on which a flit passes at the coming clock edge.
inline std::uint64_t transfers(const SideMap& side, const PortPins& pins) {
  return side.has_credits() ? pins.valid : pins.valid & pins.flow;
}

/// A switch under test. A cycle is one or more calls of settle(), and then clock(). Either may
/// throw DesignFault.
class Dut {
 public:
  Dut() = default;
  Dut(const Dut&) = delete;
  Dut& operator=(const Dut&) = delete;
  virtual ~Dut() = default;

  /// Forgets all state. A reset follows, if the switch has one.
  virtual void power_on(const PowerOn& /*start*/) {}

  /// Reads the pins that the testbench drives, and writes the rest.
  virtual void settle(SwitchPins& pins) = 0;
  virtual void clock() = 0;
};

/// One that has the pins of a user's module.
class PinDut : public Dut {
 public:
  explicit PinDut(const PortMap& ports) : ports_(ports) {}

  void settle(SwitchPins& pins) final;
  void clock() override;

 protected:
  const PortMap& ports() const { return ports_; }
  bool is_in_reset() const { return is_in_reset_; }

  /// The words that hold the pins.
  virtual std::uint64_t* words() = 0;
  /// Reads the inputs among them, and writes the outputs.
  virtual void evaluate() = 0;

 private:
  const PortMap& ports_;
  bool is_in_reset_ = true;
};

/// The user's RTL.
class RtlDut final : public PinDut {
 public:
  RtlDut(const Design& design, std::string name)
      : RtlDut(design, std::move(name), design.ports(), design.spec().position) {}
  RtlDut(const Design& design, std::string name, const PortMap& ports, const Position& position)
      : PinDut(ports), design_(design), name_(std::move(name)), position_(position) {}

  void power_on(const PowerOn& start) override;
  void clock() override;

  RtlBlock& instance() { return *instance_; }

 private:
  std::uint64_t* words() override { return instance_->words(); }
  void evaluate() override { evaluate(is_in_reset()); }
  void evaluate(bool may_stop);

  const Design& design_;
  std::string name_;
  Position position_;
  std::optional<RtlBlock> instance_;
  Cycle ticks_ = 0;
};

}  // namespace weft
