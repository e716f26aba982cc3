#include "weft/waves/view_trace.h"

#include <algorithm>
#include <array>

#include "weft/base/text.h"

namespace weft {
namespace {

using CauseWords = std::array<std::uint64_t, trace::cause_letters / 8>;

/// As Verilog stores a string, with the first letter in the top byte, and padded with spaces.
CauseWords spell(Cause cause) {
  const std::string_view name = name_of(cause);
  CauseWords words{};
  for (std::size_t index = 0; index < trace::cause_letters; ++index) {
    const char letter = index < name.size() ? name[index] : ' ';
    const std::size_t byte = trace::cause_letters - 1 - index;
    words[byte / 8] |= std::uint64_t{static_cast<std::uint8_t>(letter)} << byte % 8 * 8;
  }
  return words;
}

}  // namespace

ViewTrace::ViewTrace(VcdWriter& vcd, std::string_view name, const Netlist& netlist,
                     const PacketTable& packets)
    : vcd_(vcd),
      packets_(packets),
      was_valid_(netlist.channels.size()),
      was_ready_(netlist.channels.size()),
      had_front_(netlist.channels.size()) {
  for (ChannelId id = 0; id < netlist.channels.size(); ++id) {
    const bool is_input = netlist.channels[id].to.is_block();
    for (unsigned field = 0; field < (is_input ? trace::input_fields : trace::channel_fields);
         ++field) {
      const VcdWriter::Signal added = vcd.add_signal(bits_of(trace::Field{field}, netlist));
      if (field == 0) first_signal_.push_back(added);
    }
    // So that the first cycle writes every signal.
    was_valid_.set(id, true);
    had_front_.set(id, is_input);
  }

  const auto declare_output = [&](ChannelId id) {
    declare_port(trace::driving_scope(netlist, netlist.channels[id].from), id,
                 trace::channel_fields);
  };
  const auto declare_input = [&](ChannelId id, unsigned fields) {
    declare_port(trace::receiving_scope(netlist, netlist.channels[id].to), id, fields);
  };
  vcd.open_scope(name);
  for (const ChannelId id : netlist.sources) declare_output(id);
  for (BlockId id = 0; id < netlist.blocks.size(); ++id) {
    const Block& block = netlist.blocks[id];
    const Port ports = netlist.type_of(id).ports();
    for (Port port = 0; port < ports; ++port)
      declare_input(block.inputs[port], trace::input_fields);
    for (Port port = 0; port < ports; ++port) declare_output(block.outputs[port]);
  }
  for (const ChannelId id : netlist.sinks) declare_input(id, trace::channel_fields);
  move_to_scope({});
  vcd.close_scope();
}

void ViewTrace::declare_port(const std::string& scope, ChannelId channel, unsigned fields) {
  move_to_scope(split(scope, "."));
  for (unsigned field = 0; field < fields; ++field) {
    vcd_.declare(trace::field_names[field], signal(channel, field));
  }
}

void ViewTrace::move_to_scope(const std::vector<std::string>& path) {
  const auto [leave_from, enter_from] =
      std::mismatch(open_scopes_.begin(), open_scopes_.end(), path.begin(), path.end());
  std::for_each(leave_from, open_scopes_.end(), [&](const std::string&) { vcd_.close_scope(); });
  std::for_each(enter_from, path.end(), [&](const std::string& name) { vcd_.open_scope(name); });
  open_scopes_ = path;
}

void ViewTrace::write(const StreamPins& pins, const std::vector<BufferFront>& fronts) {
  for_each_index(
      pins.word_count(),
      [&](std::size_t word) {
        return pins.valid.words[word] | was_valid_.words[word] |
               (pins.ready.words[word] ^ was_ready_.words[word]);
      },
      [&](ChannelId channel) { write_channel(channel, pins); });
  was_valid_ = pins.valid;
  was_ready_ = pins.ready;
  write_fronts(fronts);
}

void ViewTrace::write_channel(ChannelId channel, const StreamPins& pins) {
  vcd_.set(signal(channel, trace::Valid), pins.valid[channel] ? 1 : 0);
  vcd_.set(signal(channel, trace::Ready), pins.ready[channel] ? 1 : 0);
  if (!pins.valid[channel]) {
    for (unsigned field = trace::Last; field < trace::channel_fields; ++field) {
      vcd_.set_idle(signal(channel, field));
    }
    return;
  }
  vcd_.set(signal(channel, trace::Last), pins.last[channel] ? 1 : 0);
  vcd_.set(signal(channel, trace::RouteBits), pins.route[channel]);
  vcd_.set_wide(signal(channel, trace::Data), pins.data_of(channel));
  vcd_.set(signal(channel, trace::User), pins.user(channel));
  write_packet(channel, trace::PacketNumber, packets_.find(pins.tag[channel]));
}

void ViewTrace::write_fronts(const std::vector<BufferFront>& fronts) {
  for (const BufferFront& front : fronts) had_front_.set(front.input, false);
  for_each_index(
      had_front_.words.size(), [&](std::size_t word) { return had_front_.words[word]; },
      [&](ChannelId emptied) {
        write_front(emptied, std::nullopt, std::nullopt);
        had_front_.set(emptied, false);
      });
  for (const BufferFront& front : fronts) {
    write_front(front.input, front.packet, front.wait);
    had_front_.set(front.input, true);
  }
}

void ViewTrace::write_front(ChannelId input, const std::optional<Packet>& packet,
                            const std::optional<Wait>& wait) {
  write_packet(input, trace::FrontPacket, packet);
  vcd_.set(signal(input, trace::Blocked), wait ? 1 : 0);
  write_packet(input, trace::BlockedBy, wait ? wait->by : std::nullopt);
  if (wait) {
    vcd_.set_wide(signal(input, trace::CauseText), spell(wait->cause).data());
  } else {
    vcd_.set_idle(signal(input, trace::CauseText));
  }
}

/// A packet is three fields in a row: its id, source and destination.
void ViewTrace::write_packet(ChannelId channel, trace::Field first,
                             const std::optional<Packet>& packet) {
  const VcdWriter::Signal id = signal(channel, first);
  if (!packet) {
    for (unsigned field = 0; field < 3; ++field) vcd_.set_idle(id + field);
    return;
  }
  vcd_.set(id, static_cast<PacketTag>(packet->id));
  vcd_.set(id + 1, packet->source);
  vcd_.set(id + 2, packet->destination);
}

}  // namespace weft
