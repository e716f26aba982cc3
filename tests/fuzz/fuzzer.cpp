#include <cstdint>
#include <cstdlib>

#include "fuzz/readers.h"
#include "weft/base/errors.h"
#include "weft/base/output_file.h"
#include "weft/base/temporary_folder.h"

// For libFuzzer. An input's first byte picks the reader, and anything but a result or an InputError
// is a finding. The functions' names are libFuzzer's.
// NOLINTBEGIN(readability-identifier-naming)

/// The last argument is the folder of the corpus, which gets each reader's sample.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (!is_directory(corpus)) return 0;
  char index = 0;
  for (const weft::test::Reader& reader : weft::test::readers())
    weft::write_file(corpus / reader.name, index++ + reader.sample);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) try {
  static const weft::TemporaryFolder folder;
  if (size == 0) return 0;
  const weft::test::Reader& reader = weft::test::readers()[bytes[0] % weft::test::readers().size()];
  reader.read({bytes + 1, bytes + size}, folder.path() / reader.name);
  return 0;
} catch (const weft::InputError&) {
  return 0;
}

// NOLINTEND(readability-identifier-naming)
