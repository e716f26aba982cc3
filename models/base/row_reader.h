#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "weft/base/input_file.h"

// Tables of numbers as people save them: UTF-8 with any line ending, and commas, semicolons, tabs
// or spaces between the cells. Whatever cannot be read throws InputError.
namespace weft {

using Cells = std::vector<std::string>;

/// Whether some part of `title` is one of the `words`, a regular expression, in any letter case.
bool is_titled(const std::string& title, const std::string& words);

/// Reads a row at a time, past blank rows, comments, and the headings before the data.
class RowReader {
 public:
  /// A header has two or more titles with the `words`. Every row below one is data.
  RowReader(const std::filesystem::path& path, const std::string& words);

  std::optional<Cells> next();

  /// The header, or else the last heading, if that has several cells.
  const Cells& titles() const { return titles_; }
  std::string place() const { return lines_.place_of(line_number_); }

 private:
  struct Line {
    std::string text;
    std::size_t number;
  };

  bool skip_to_header(const std::string& words);
  void skip_headings(const std::string& words);

  LineReader lines_;
  std::deque<Line> ahead_;  // read in the search for the header
  std::size_t line_number_ = 0;
  Cells titles_;
  char separator_ = ';';  // that a line is first searched for
};

}  // namespace weft
