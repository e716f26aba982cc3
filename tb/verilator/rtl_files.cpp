#include "weft/tb/verilator/rtl_files.h"

#include <fmt/format.h>

#include <deque>

#include "bridge_text.h"
#include "weft/base/input_file.h"
#include "weft/base/output_file.h"
#include "weft/base/text.h"
#include "weft/tb/verilator/toolchain.h"

namespace weft {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> words_of_code(const std::string& text) {
  std::vector<std::string> words;
  for (const std::string& line : split(text, "\r\n")) {
    for (std::string& word : split(line.substr(0, line.find("//")), " \t#();")) {
      if (!word.empty()) words.push_back(std::move(word));
    }
  }
  return words;
}

}  // namespace

std::string describe_emitted(const fs::path& folder, const std::string& top) {
  for (const std::string& line : split(read_file(folder / (top + ".sv")), "\r\n")) {
    if (const std::size_t mark = line.find(command_mark); mark != std::string::npos)
      return fmt::format("the top {}, from {}", top,
                         on_one_line(line.substr(mark + command_mark.size())));
  }
  return "the top " + top;
}

std::optional<std::string> emitted_top_in(const fs::path& folder) {
  std::error_code no_such_file;
  if (folder.empty() || !fs::exists(folder / file_list_name, no_such_file)) return std::nullopt;
  std::optional<std::string> top;
  for (const std::string& line : split(read_file(folder / file_list_name), "\r\n")) {
    if (is_rtl_file(line)) top = fs::path{line}.stem();
  }
  return top;
}

RtlFiles::RtlFiles(const fs::path& folder) {
  if (folder.empty()) {
    for (const auto& [name, text] : bridge::own_rtl) texts.emplace(name, text);
    return;
  }
  for (const fs::path& file : files_in(folder)) {
    const bool is_hidden = file.filename().string().front() == '.';
    if (!is_hidden && is_rtl_file(file)) texts[file.filename()] = read_file(file);
  }
  if (texts.empty()) {
    throw InputError(fmt::format("there is no RTL in {}; name a copy of Weft's rtl folder",
                                 quote(folder.string())));
  }
}

std::vector<std::string> RtlFiles::compiled() const {
  std::vector<std::string> names;
  for (const auto& [name, text] : texts) {
    const fs::path ending = fs::path{name}.extension();
    // A package must be read before the files that use it.
    if (ending == ".sv" || ending == ".v")
      names.insert(contains(text, "endpackage") ? names.begin() : names.end(), name);
  }
  return names;
}

void RtlFiles::keep_only_for(std::vector<std::string> modules) {
  std::map<std::string, std::string> files_by_module;
  std::map<std::string, std::string> kept = texts;
  for (const auto& [name, text] : texts) {
    const std::vector<std::string> words = words_of_code(text);
    for (std::size_t word = 0; word + 1 < words.size(); ++word) {
      if (words[word] != "module" || contains(text, "endpackage")) continue;
      files_by_module[words[word + 1]] = name;
      kept.erase(name);
    }
  }
  const auto need = [&](const std::string& text) {
    for (const std::string& word : words_of_code(text)) {
      if (files_by_module.count(word) != 0) modules.push_back(word);
    }
  };
  for (const auto& [name, text] : kept) need(text);
  while (!modules.empty()) {
    const auto file = files_by_module.find(modules.back());
    if (file == files_by_module.end())
      throw InputError(
          fmt::format("the RTL has no {}; name a copy of Weft's whole rtl folder", modules.back()));
    modules.pop_back();
    if (const auto [added, is_new] = kept.insert(*texts.find(file->second)); is_new)
      need(added->second);
  }
  texts = std::move(kept);
}

void RtlFiles::write_into(const fs::path& folder) const {
  std::error_code shown_by_the_first_write;
  fs::create_directories(folder, shown_by_the_first_write);
  std::deque<OutputFile> files;
  for (const auto& [name, text] : texts) {
    files.emplace_back(folder / name).write(text);
    files.back().close();
  }
  for (OutputFile& file : files) file.commit();
}

}  // namespace weft
