#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "weft/base/bit_vector.h"
#include "weft/base/types.h"

namespace weft {

/// The low bits of a packet's id: as many as an engine carries.
using PacketTag = std::uint32_t;
using Checksum = std::uint32_t;

/// The `user` side-band is the checksum above the tag.
inline constexpr unsigned user_bits = 64;

/// The pins of many streams in one cycle, an array for each signal.
/// Apart from `valid` and `ready`, a stream's pins are meaningful only while it is valid.
struct StreamPins {
  /// With no `data_bits`, there is no payload: `data` and `checksum` are empty.
  StreamPins(std::size_t streams, unsigned data_bits)
      : valid(streams),
        ready(streams),
        last(streams),
        route(64 * word_count()),
        tag(64 * word_count()),
        checksum(data_bits == 0 ? 0 : streams),
        data_words(divide_up(data_bits, 64)),
        data(streams * data_words) {}

  std::size_t word_count() const { return valid.words.size(); }
  bool has_payload() const { return data_words != 0; }

  /// Which of 64 streams pass a flit at the coming clock edge.
  std::uint64_t transfers(std::size_t word) const { return valid.words[word] & ready.words[word]; }

  std::uint64_t* data_of(std::size_t stream) { return data.data() + stream * data_words; }
  const std::uint64_t* data_of(std::size_t stream) const {
    return data.data() + stream * data_words;
  }

  std::uint64_t user(std::size_t stream) const {
    return std::uint64_t{checksum[stream]} << 32 | tag[stream];
  }
  void set_user(std::size_t stream, std::uint64_t user) {
    tag[stream] = static_cast<PacketTag>(user);
    checksum[stream] = static_cast<Checksum>(user >> 32);
  }

  /// Copies all but `ready` from a stream of `from`. Both must have a payload of the same width.
  void copy_flit(std::size_t stream, const StreamPins& from, std::size_t from_stream) {
    valid.set(stream, from.valid[from_stream]);
    if (!from.valid[from_stream]) return;
    last.set(stream, from.last[from_stream]);
    route[stream] = from.route[from_stream];
    set_user(stream, from.user(from_stream));
    std::copy_n(from.data_of(from_stream), data_words, data_of(stream));
  }

  BitVector valid;
  BitVector ready;
  BitVector last;
  std::vector<Route> route;    // padded to whole words, so that vector loads stay inside
  std::vector<PacketTag> tag;  // likewise
  std::vector<Checksum> checksum;
  std::size_t data_words;
  std::vector<std::uint64_t> data;  // low word first
};

/// What joins a testbench to a fabric.
struct EndpointPins {
  EndpointPins(Endpoint endpoints, unsigned data_bits)
      : sources(endpoints, data_bits), sinks(endpoints, data_bits) {}

  StreamPins sources;  ///< the fabric drives `ready`
  StreamPins sinks;    ///< the testbench drives `ready`
};

}  // namespace weft
