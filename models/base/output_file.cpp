#include "weft/base/output_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "weft/base/text.h"

namespace weft {

namespace fs = std::filesystem;

OutputFile::OutputFile(fs::path path) : path_(std::move(path)) {
  std::error_code error;
  // The file that a shell has sent the output to may hold more, so it is never replaced.
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    if (!fs::equivalent(path_, fmt::format("/dev/fd/{}", stream), error)) continue;
    stream_ = fdopen(fcntl(stream, F_DUPFD_CLOEXEC, 0), "w");
    if (stream_ == nullptr) fail(errno);
    return;
  }
  const fs::file_status status = fs::status(path_, error);
  if (!fs::exists(status) || fs::is_regular_file(status)) {
    // A rename would replace even a read-only file.
    if (fs::exists(status) && access(path_.c_str(), W_OK) != 0) fail(errno);
    target_ = fs::weakly_canonical(fs::current_path() / path_, error);
    if (error) fail(error.value());
    if (!target_.has_filename()) fail(EISDIR);
    partial_.emplace(fmt::format("{}.{}.partial", target_.string(), getpid()));
  }
  stream_ = std::fopen((is_device() ? path_ : partial_path()).c_str(), "we");
  if (stream_ == nullptr) fail(errno);
}

OutputFile::~OutputFile() {
  if (stream_ != nullptr) static_cast<void>(std::fclose(stream_));
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size()) fail(errno);
}

void OutputFile::close() {
  if (stream_ != nullptr && std::fclose(std::exchange(stream_, nullptr)) != 0) fail(errno);
}

void OutputFile::commit() {
  close();
  if (!is_device() && std::rename(partial_path().c_str(), target_.c_str()) != 0) fail(errno);
}

void OutputFile::fail(int error_number) const {
  throw InputError(fmt::format("cannot write {}: {}; name a file in a writable folder with room",
                               quote(path_.string()),
                               std::generic_category().message(error_number)));
}

void require_writable(const fs::path& path) {
  std::error_code no_such_file;
  if (!path.empty() && !fs::is_other(path, no_such_file)) const OutputFile never_committed{path};
}

void write_file(const fs::path& path, std::string_view text) {
  OutputFile file{path};
  file.write(text);
  file.commit();
}

}  // namespace weft
