#include "weft/tb/traffic/trace_file.h"

#include <fmt/format.h>

#include <boost/endian/arithmetic.hpp>
#include <boost/iostreams/filter/bzip2.hpp>
#include <boost/iostreams/filtering_streambuf.hpp>
#include <map>

#include "weft/base/bits.h"
#include "weft/base/input_file.h"
#include "weft/base/table_file.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

bool has_extension(const fs::path& path, const char* extension) {
  return is_same_name(path.extension().string(), extension);
}

/// Holds packets to the fabric, and to their order.
class TraceRules {
 public:
  explicit TraceRules(Endpoint endpoints) : endpoints_(endpoints) {}

  TracedPacket checked(TracedPacket packet) {
    require_endpoint(packet.source, endpoints_);
    require_endpoint(packet.destination, endpoints_);
    require_range("packet length", packet.flits, 1, max_packet_flits);
    require_range("cycle", packet.cycle, 0, max_cycles);
    if (packet.cycle < last_cycle_) {
      throw InputError(fmt::format("cycle {} comes after {}; sort the packets by cycle",
                                   packet.cycle, last_cycle_));
    }
    last_cycle_ = packet.cycle;
    return packet;
  }

 private:
  Endpoint endpoints_;
  Cycle last_cycle_ = 0;
};

class TableTrace final : public TraceFile {
 public:
  TableTrace(const fs::path& path, Endpoint endpoints)
      : table_(path, {{"cycle", "cycle|time"}, source_column, destination_column, flits_column}),
        rules_(endpoints) {}

  std::optional<TracedPacket> next() override {
    const std::optional<Cells> row = table_.next();
    if (!row) return std::nullopt;
    try {
      return rules_.checked({parse_count((*row)[0]), parse_count32((*row)[1]),
                             parse_count32((*row)[2]), parse_count32((*row)[3])});
    } catch (const InputError& error) {
      throw InputError(table_.place() + ": " + error.what());
    }
  }

 private:
  TableFile table_;
  TraceRules rules_;
};

class Netrace final : public TraceFile {
 public:
  Netrace(const fs::path& path, Endpoint endpoints, unsigned data_bits)
      : path_(path), file_(open_file(path)), rules_(endpoints), data_bits_(data_bits) {
    if (has_extension(path, ".bz2")) bytes_.push(boost::iostreams::bzip2_decompressor{});
    bytes_.push(file_);
    at_place(path.string(), [&] { read_header(endpoints); });
  }

  std::optional<TracedPacket> next() override {
    try {
      if (read_ < packets_) return rules_.checked(read_packet());
      // Reading to the end checks the stream's own sum too.
      if (char more = 0; read_some(&more, 1) != 0)
        throw InputError("there is more than the header counts; the file is corrupt");
      return std::nullopt;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: packet {}: {}", path_.string(), read_, error.what()));
    }
  }

 private:
  using U32 = boost::endian::little_uint32_t;
  using U64 = boost::endian::little_uint64_t;

  struct Header {
    U32 magic;
    U32 version;  // a float
    std::array<char, 30> name;
    std::uint8_t nodes;
    std::uint8_t padding;
    U64 cycles;
    U64 packets;
    U32 note_bytes;
    U32 regions;
    U64 more_padding;
  };

  struct Record {
    U64 cycle;
    U32 id;
    U32 address;
    std::uint8_t type;
    std::uint8_t source;
    std::uint8_t destination;
    std::uint8_t node_types;
    std::uint8_t dependants;
  };
  static_assert(sizeof(Header) == 72 && sizeof(Record) == 21);

  std::streamsize read_some(void* into, std::streamsize count) {
    try {
      return bytes_.sgetn(static_cast<char*>(into), count);
    } catch (const std::ios_base::failure&) {
      throw InputError("this is not whole bzip2 data; the file is cut short or corrupt");
    }
  }

  template <class Fields>
  Fields read() {
    Fields fields{};
    if (read_some(&fields, sizeof fields) == sizeof fields) return fields;
    throw InputError("the trace ends here; the file is cut short or corrupt");
  }

  void read_header(Endpoint endpoints) {
    constexpr std::uint32_t magic = 0x484a5455;
    constexpr std::uint32_t version_one = 0x3f800000;
    constexpr std::uint64_t region_bytes = 24;
    const auto header = read<Header>();
    if (header.magic != magic || header.version != version_one)
      throw InputError("this is no netrace file of version 1.0; unpack it if it is a table");
    if (header.nodes > endpoints) {
      throw InputError(fmt::format("it has {} nodes, and the fabric {}; use a larger one",
                                   header.nodes, endpoints));
    }
    packets_ = header.packets;
    for (std::uint64_t left = header.note_bytes + region_bytes * header.regions; left > 0; --left)
      read<char>();
  }

  static unsigned bytes_of(unsigned type) {
    for (const unsigned with_data : {2, 3, 4, 6, 16, 30}) {
      if (type == with_data) return 72;
    }
    for (const unsigned without : {1, 5, 13, 14, 15, 25, 27, 28, 29}) {
      if (type == without) return 8;
    }
    throw InputError(fmt::format("{} is no type of packet; the file is corrupt", type));
  }

  TracedPacket read_packet() {
    const auto record = read<Record>();
    TracedPacket packet{
        record.cycle, record.source, record.destination,
        static_cast<std::uint32_t>(divide_up(8 * bytes_of(record.type), data_bits_)), record.id};
    while (packet.dependants.size() < record.dependants) packet.dependants.push_back(read<U32>());
    ++read_;
    return packet;
  }

  fs::path path_;
  std::ifstream file_;
  boost::iostreams::filtering_istreambuf bytes_;
  TraceRules rules_;
  unsigned data_bits_;
  std::uint64_t packets_ = 0;
  std::uint64_t read_ = 0;
};

}  // namespace

std::unique_ptr<TraceFile> TraceFile::open(const fs::path& path, Endpoint endpoints,
                                           unsigned data_bits) {
  if (has_extension(path, ".bz2") || has_extension(path, ".tra"))
    return std::make_unique<Netrace>(path, endpoints, data_bits);
  return std::make_unique<TableTrace>(path, endpoints);
}

void require_rereadable(const fs::path& trace) {
  std::error_code no_such_file;
  if (!fs::is_other(trace, no_such_file)) return;
  throw InputError(
      fmt::format("this run reads its trace twice, and {} is no plain file; save it first",
                  quote(trace.string())));
}

void size_up_trace(Workload& workload, Endpoint endpoints, unsigned data_bits) {
  require_rereadable(workload.trace);
  const std::unique_ptr<TraceFile> file = TraceFile::open(workload.trace, endpoints, data_bits);
  std::map<std::uint32_t, double> counts;
  double flits = 0;
  workload.warmup_cycles = 0;
  while (const std::optional<TracedPacket> packet = file->next()) {
    ++counts[packet->flits];
    flits += packet->flits;
    workload.measured_cycles = std::min(packet->cycle + 1, max_cycles);
  }
  workload.load = std::min(1.0, flits / static_cast<double>(workload.measured_cycles) / endpoints);
  if (!counts.empty()) workload.packet_lengths = lengths_in(counts);
}

}  // namespace weft
