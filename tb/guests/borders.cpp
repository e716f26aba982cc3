#include "weft/tb/guests/borders.h"

#include "weft/base/random.h"

namespace weft {
namespace {

// Enough for full rate, since ready comes from a register.
constexpr std::size_t queue_flits = 2;

}  // namespace

Outlet::Outlet(ChannelId channel, Wire& wire, const PortMap& ports, unsigned output,
               CargoHold& hold)
    : channel_(channel), wire_(wire), hold_(hold) {
  const bool has_credits = ports.outputs.has_credits();
  if (ports.vcs == 1 && !has_credits && ports.outputs.ports[output].handshake == Handshake::Axi)
    return;
  for (unsigned vc = 0; vc < ports.vcs; ++vc) lanes_.push_back({&wire, vc, has_credits});
}

void Outlet::add_bypass(Wire& bypass) {
  if (lanes_.empty()) lanes_.push_back({&wire_, 0, false});
  lanes_.push_back({&bypass, 0, false});
}

void Outlet::read(const StreamPins& channels) {
  is_ready_ = channels.ready[channel_];
  if (lanes_.empty()) return wire_.set_flow(is_ready_ ? 1 : 0);
  std::uint32_t flow = 0;
  for (const Lane& lane : lanes_) {
    const bool is_open = lane.has_credits ? lane.owes_credit : lane.queue.size() < queue_flits;
    if (lane.wire == &wire_) flow |= std::uint32_t{is_open} << lane.vc;
    if (lane.wire != &wire_) lane.wire->set_flow(is_open ? 1 : 0);
  }
  wire_.set_flow(flow);
}

std::optional<Parcel> Outlet::arriving(const Lane& lane) {
  const std::uint32_t passing =
      lane.has_credits ? lane.wire->valid : lane.wire->valid & lane.wire->flow;
  return (passing >> lane.vc & 1) != 0 ? std::optional{lane.wire->parcel} : std::nullopt;
}

void Outlet::write(StreamPins& channels) {
  offered_ = lanes_.empty() && wire_.valid != 0 ? std::optional{wire_.parcel} : std::nullopt;
  for (std::size_t turn = 0; turn < (is_locked_ ? 1 : lanes_.size()) && !offered_; ++turn) {
    offering_ = is_locked_ ? latest_ : (latest_ + 1 + turn) % lanes_.size();
    const Lane& lane = lanes_[offering_];
    offered_ = lane.queue.empty() ? arriving(lane) : lane.queue.front();
  }
  channels.valid.set(channel_, offered_.has_value());
  if (offered_) hold_[offered_->cargo].write(channels, channel_, offered_->route);
}

void Outlet::clock() {
  for (Lane& lane : lanes_) {
    if (const std::optional<Parcel> parcel = arriving(lane)) lane.queue.push_back(*parcel);
    lane.owes_credit = false;
  }
  if (!offered_) return;
  if (!lanes_.empty()) {
    latest_ = offering_;
    is_locked_ = !is_ready_ || !hold_[offered_->cargo].is_last;
    lanes_[latest_].owes_credit = is_ready_;
    if (is_ready_) lanes_[latest_].queue.pop_front();
  }
  if (is_ready_) hold_.give_back(offered_->cargo);
}

void Inlet::read(const StreamPins& channels) {
  const bool is_valid = channels.valid[channel_];
  if (is_valid && (!offered_ || !hold_[*offered_].is_on(channels, channel_))) {
    const CargoHold::Number fresh = hold_.take();
    if (offered_) hold_.give_back(*offered_);
    hold_[*(offered_ = fresh)].read(channels, channel_);
  }
  const Parcel parcel{offered_.value_or(0), channels.route[channel_]};
  const auto vc = static_cast<unsigned>(vcs_ == 1 ? 0 : scramble(parcel.route) % vcs_);
  const bool is_bypassed = bypass_ != nullptr && parcel.route == bypassed_route_;
  const bool may_send = is_valid && !is_bypassed && (credits_.empty() || credits_[vc] > 0);
  may_send ? wire_.set_flit(1U << vc, parcel) : wire_.set_flit(0, {});
  if (bypass_ != nullptr) bypass_->set_flit(is_valid && is_bypassed ? 1 : 0, parcel);
}

void Inlet::write(StreamPins& channels) {
  is_taken_ = (credits_.empty() ? wire_.valid & wire_.flow : wire_.valid) != 0 ||
              (bypass_ != nullptr && (bypass_->valid & bypass_->flow) != 0);
  const bool is_idle_and_ready =
      !channels.valid[channel_] && (!credits_.empty() || wire_.flow != 0);
  channels.ready.set(channel_, is_taken_ || is_idle_and_ready);
}

void Inlet::clock() {
  if (is_taken_) offered_.reset();
  for (unsigned vc = 0; vc < credits_.size(); ++vc) {
    credits_[vc] += (wire_.flow >> vc & 1) - (wire_.valid >> vc & 1);
  }
}

}  // namespace weft
