#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>

#include "weft/tb/regress/case_result.h"
#include "weft/tb/verilator/process.h"

namespace weft {

/// Where one case runs and leaves its files, with a record that lets an interrupted suite resume.
class CaseFolder {
 public:
  CaseFolder(std::filesystem::path program, const Suite& suite, const Case& of,
             const std::filesystem::path& out_folder);

  /// How it ended in an interrupted run, unless anything that it read has changed since.
  std::optional<CaseEnding> recorded_ending() const;
  void forget_ending() const;

  void start();
  /// None while it runs. One that is out of time is killed.
  std::optional<CaseEnding> poll();

  /// As a user would type it, in the suite's folder.
  std::string command() const;

 private:
  std::string key() const;

  std::filesystem::path program_;
  std::filesystem::path suite_folder_;
  const Case& case_;
  std::filesystem::path folder_;
  std::string key_at_start_;
  std::optional<BackgroundProcess> process_;
  std::chrono::steady_clock::time_point started_;
};

}  // namespace weft
