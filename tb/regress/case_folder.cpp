#include "weft/tb/regress/case_folder.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "weft/base/hash.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/tb/design/design_log.h"
#include "weft/tb/verilator/verilated_design.h"

namespace weft {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr const char* output_name = "result.json";
constexpr const char* record_name = "resume.json";

}  // namespace

CaseFolder::CaseFolder(fs::path program, const Suite& suite, const Case& of,
                       const fs::path& out_folder)
    : program_(std::move(program)),
      suite_folder_(fs::absolute(suite.file).parent_path()),
      case_(of),
      folder_(fs::absolute(out_folder) / plain_name(suite.file.stem().string()) /
              fmt::format("{:.80}-{:.8}", plain_name(of.name),
                          hash_of({of.name, fs::absolute(suite.file).lexically_normal()}))) {}

std::string CaseFolder::key() const {
  Arguments parts = case_.arguments;
  parts.push_back(fmt::format("{} {}", fs::file_size(program_),
                              fs::last_write_time(program_).time_since_epoch().count()));
  for (const fs::path& input : case_.inputs) {
    if (fs::is_regular_file(input)) parts.push_back(FileRead::of(input).hash);
  }
  return hash_of(parts);
}

std::optional<CaseEnding> CaseFolder::recorded_ending() const try {
  const json record = json::parse(read_file(folder_ / record_name));
  const CaseEnding ending{record.at("exit_status").get<int>(), read_file(folder_ / output_name),
                          record.at("seconds")};
  for (const json& file : json::parse(ending.output).value("files_read", json::array())) {
    if (FileRead::of(file.at("path").get<std::string>()).hash != file.at("hash"))
      return std::nullopt;
  }
  return record.at("key") == key() ? std::optional{ending} : std::nullopt;
} catch (const InputError&) {  // there is no record, or a file that it names is gone
  return std::nullopt;
} catch (const json::exception&) {
  return std::nullopt;
}

void CaseFolder::forget_ending() const { fs::remove(folder_ / record_name); }

void CaseFolder::start() {
  with_folder(folder_ / output_name);
  forget_ending();
  key_at_start_ = key();
  started_ = std::chrono::steady_clock::now();
  process_.emplace(program_, case_.arguments + Arguments{"--json", "--out", folder_}, suite_folder_,
                   folder_ / output_name, folder_ / "errors.txt");
}

std::optional<CaseEnding> CaseFolder::poll() {
  const std::optional<int> exit_status = process_->exit_status();
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
  if (!exit_status && seconds < case_.expected.timeout_seconds) return std::nullopt;
  process_.reset();
  // Only a verdict lists the files that it rests on.
  if (exit_status && *exit_status <= 1) {
    write_file(
        folder_ / record_name,
        json{{"key", key_at_start_}, {"exit_status", *exit_status}, {"seconds", seconds}}.dump());
  }
  return CaseEnding{exit_status, read_file(folder_ / output_name), seconds};
}

std::string CaseFolder::command() const {
  return shell_command(Arguments{program_} + case_.arguments);
}

}  // namespace weft
