#include "weft/tb/inspect/wave_file.h"

#include <fmt/format.h>

#include <boost/endian/conversion.hpp>
#include <fstream>

#include "weft/base/text.h"
#include "weft/waves/trace/gtkwave_file.h"

namespace weft {
namespace {

/// vcd2fst ignores a write that fails. An FST is a chain of blocks, each with its kind and its
/// length, and the hierarchy's is written last.
bool is_whole_fst(const std::filesystem::path& path) {
  constexpr int hierarchy_block = 4;
  std::ifstream file{path, std::ios::binary};
  int kind = 0;
  std::uint64_t end = 0;
  for (std::uint64_t length = 0;
       file.seekg(static_cast<std::streamoff>(end)) && kind != hierarchy_block;) {
    kind = file.get();
    file.read(reinterpret_cast<char*>(&length), sizeof length);
    end += 1 + boost::endian::big_to_native(length);
  }
  return file && end == std::filesystem::file_size(path);
}

}  // namespace

WaveFile::WaveFile(const std::filesystem::path& path, bool is_fst) : target_(path) {
  if (!is_device()) require_writable_layout(path);
  if (!is_fst && !is_same_name(path.extension().string(), ".fst")) return;
  if (is_device()) {
    throw InputError(
        fmt::format("{} is no plain file, which an FST needs; write a VCD", quote(path.string())));
  }
  converter_ = find_program("vcd2fst", "gtkwave");
}

OutputFile& WaveFile::text() {
  if (!is_fst()) return target_;
  if (!converting_) {
    converters_scratch_.emplace(partial_path().string() + ".hier");
    converting_.emplace(converter_,
                        std::vector<std::string>{"--zlibpack", "--vcdname=-",
                                                 "--fstname=" + partial_path().string()});
    to_converter_.emplace(converting_->input()).name_as(path());
  }
  return *to_converter_;
}

void WaveFile::commit() {
  if (converting_) {
    to_converter_->commit();
    if (converting_->finish() != 0 || !is_whole_fst(partial_path())) {
      throw InputError(fmt::format("vcd2fst could not write {}; check that there is room",
                                   quote(path().string())));
    }
  }
  target_.commit();
}

}  // namespace weft
