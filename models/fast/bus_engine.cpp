#include "weft/fast/engines.h"
#include "weft/logic/bus.h"

namespace weft::fast {
namespace {

/// A netlist of one bus, whose port p has endpoint p.
class BusEngine final : public Engine {
 public:
  explicit BusEngine(const Netlist& netlist)
      : netlist_(netlist),
        type_(netlist.types.front()),
        bus_(type_.ports, type_.depth_flits, type_.is_time_division, netlist.route_bits),
        probed_(netlist, /*with_payload=*/false) {}

  // The turns of a time-division bus go round even when it is empty.
  Traits traits() const override {
    return {32, /*carries_payload=*/false, !type_.is_time_division};
  }

  void settle(EndpointPins& pins) override {
    pins_ = &pins;
    pins.sources.ready.words[0] = ~bus_.full();
    pins.sinks.valid.words[0] = 0;
    const logic::Bus::Word flit = bus_.flit();
    if (flit == 0) return;
    const auto sink = static_cast<Endpoint>(bus_.layout().route(flit));
    pins.sinks.set_flit(sink, sink, static_cast<PacketTag>(bus_.layout().handle(flit)),
                        bus_.layout().last(flit));
  }

  const StreamPins& probe() override {
    probed_.copy_endpoints(netlist_, *pins_);
    return probed_;
  }

  void clock() override {
    const StreamPins& in = pins_->sources;
    bus_.next(
        in.valid.words[0],
        [&](unsigned port) {
          return bus_.layout().pack(in.route[port], in.tag[port], in.last[port]);
        },
        pins_->sinks.ready.words[0]);
  }

 private:
  const Netlist& netlist_;
  BlockType type_;
  logic::Bus bus_;
  const EndpointPins* pins_ = nullptr;
  StreamPins probed_;
};

}  // namespace

std::unique_ptr<Engine> make_bus_engine(const Netlist& netlist) {
  return std::make_unique<BusEngine>(netlist);
}

}  // namespace weft::fast
