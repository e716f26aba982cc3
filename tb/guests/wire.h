#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "weft/engine/stream_pins.h"

namespace weft {

/// Numbered slots. One that is given back rests before it is used again, so that a number that
/// turns up twice is seen to be stale.
template <class Item>
class Slots {
 public:
  using Number = std::uint32_t;
  static constexpr unsigned resting = 8;

  Number take() {
    if (free_count_ > resting) {
      --free_count_;
      return std::exchange(oldest_free_, slots_[oldest_free_].next_free);
    }
    slots_.emplace_back();
    return static_cast<Number>(slots_.size() - 1);
  }

  void give_back(Number number) {
    (free_count_++ == 0 ? oldest_free_ : slots_[newest_free_].next_free) = number;
    newest_free_ = number;
  }

  Item& operator[](Number number) { return slots_[number].item; }
  const Item& operator[](Number number) const { return slots_[number].item; }
  std::size_t size() const { return slots_.size(); }

 private:
  struct Slot {
    Item item{};
    Number next_free = 0;
  };

  std::vector<Slot> slots_;
  std::size_t free_count_ = 0;
  Number oldest_free_ = 0;
  Number newest_free_ = 0;
};

/// A flit of the fabric, less its route, for as long as it is among guests.
struct Cargo {
  void read(const StreamPins& pins, ChannelId channel) {
    user = pins.user(channel);
    is_last = pins.last[channel];
    std::copy_n(pins.data_of(channel), pins.data_words, data.begin());
  }
  bool is_on(const StreamPins& pins, ChannelId channel) const {
    return user == pins.user(channel) && is_last == pins.last[channel] &&
           std::equal(data.begin(), data.begin() + pins.data_words, pins.data_of(channel));
  }
  void write(StreamPins& pins, ChannelId channel, Route route) const {
    pins.set_flit(channel, route, 0, is_last);
    pins.set_user(channel, user);
    std::copy_n(data.begin(), pins.data_words, pins.data_of(channel));
  }

  PacketTag tag() const { return static_cast<PacketTag>(user); }

  std::uint64_t user;
  bool is_last;
  std::array<std::uint64_t, max_data_bits / 64> data;
};

using CargoHold = Slots<Cargo>;

/// A flit among guests.
struct Parcel {
  friend bool operator!=(Parcel a, Parcel b) {
    return ((a.cargo ^ b.cargo) | (a.route ^ b.route)) != 0;
  }
  bool is_none() const { return cargo == Parcel{}.cargo; }

  CargoHold::Number cargo = ~CargoHold::Number{0};
  Route route = 0;
};

/// A channel to or from a guest, with the guest's own kind of flow control. Setting a pin tells the
/// block at the other end, if the value is new.
struct Wire {
  void set_flit(std::uint32_t vcs, Parcel carried) {
    *receiver_is_stale |= vcs != valid;
    *receiver_is_stale |= carried != parcel;
    valid = vcs;
    parcel = carried;
  }
  void set_flow(std::uint32_t vcs) {
    *sender_is_stale |= vcs != flow;
    flow = vcs;
  }

  std::uint32_t valid = 0;  ///< a bit for each VC
  std::uint32_t flow = 0;   ///< ready or credit, likewise
  Parcel parcel;            ///< none unless it is valid
  bool* sender_is_stale = nullptr;
  bool* receiver_is_stale = nullptr;
};

}  // namespace weft
