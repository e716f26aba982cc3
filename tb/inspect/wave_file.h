#pragma once

#include <filesystem>
#include <optional>

#include "weft/base/output_file.h"
#include "weft/tb/verilator/process.h"

namespace weft {

/// Where the text of a VCD goes: to its file, or through GTKWave's converter to an FST.
/// The file appears under its name only once it is whole. Every failure throws InputError.
class WaveFile {
 public:
  /// A name that ends in ".fst" makes an FST too.
  explicit WaveFile(const std::filesystem::path& path, bool is_fst = false);

  OutputFile& text();
  void commit();

  const std::filesystem::path& path() const { return target_.path(); }
  bool is_device() const { return target_.is_device(); }
  bool is_fst() const { return !converter_.empty(); }
  const std::filesystem::path& partial_path() const { return target_.partial_path(); }

 private:
  OutputFile target_;
  std::filesystem::path converter_;  // empty for a VCD
  std::optional<Transient> converters_scratch_;
  std::optional<PipedProcess> converting_;
  std::optional<OutputFile> to_converter_;
};

}  // namespace weft
