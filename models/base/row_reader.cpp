#include "weft/base/row_reader.h"

#include <algorithm>
#include <array>
#include <regex>

#include "weft/base/text.h"

namespace weft {
namespace {

/// The line up to its comment, with all that is in quotes blotted out. A spreadsheet's error, such
/// as #N/A, is no comment, and is left to be refused.
std::string outline_of(std::string line) {
  constexpr std::array errors{"#N/A", "#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"};
  bool is_quoted = false;
  for (char& letter : line) {
    is_quoted ^= letter == '"';
    if (is_quoted) letter = '"';
  }
  const std::size_t mark = std::min(line.find('#'), line.size());
  const auto is_there = [&](const char* error) { return starts_with(line.substr(mark), error); };
  if (std::none_of(errors.begin(), errors.end(), is_there)) line.resize(mark);
  return line;
}

/// Semicolons and tabs come before commas, which beside them are part of a number.
char separator_in(const std::string& outline, char likeliest = ';') {
  const std::string_view inside = trim(outline);
  for (const char separator : {likeliest, ';', '\t', ','}) {
    if (separator != ' ' && inside.find(separator) != std::string_view::npos) return separator;
  }
  return ' ';
}

// NOLINTNEXTLINE(misc-no-recursion): once, since a cell has no quotes left
Cells cells_of_line(const std::string& line, char likeliest_separator = ';') {
  const std::string outline = outline_of(line);
  const char separator = separator_in(outline, likeliest_separator);
  Cells cells;
  for (std::size_t start = 0, end = 0; start <= outline.size(); start = end + 1) {
    end = std::min(outline.find(separator, start), outline.size());
    std::string cell = line.substr(start, end - start);
    cell.erase(std::remove(cell.begin(), cell.end(), '"'), cell.end());
    if (separator != ' ' || !trim(cell).empty()) cells.emplace_back(trim(cell));
  }
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  // A spreadsheet that was given the wrong separator saves each row as one cell.
  return cells.size() == 1 && contains(outline, "\"") ? cells_of_line(cells[0]) : cells;
}

std::size_t numbers_among(const Cells& cells) {
  return std::count_if(cells.begin(), cells.end(), [](const std::string& cell) {
    return cell.find_first_of("0123456789") <= 1 &&
           (cell.front() <= '9' &&
            cell.find_first_not_of("0123456789abcdefxABCDEFX.,+-:>() ") == std::string::npos);
  });
}

/// A row that starts with a number, or is half numbers, is data, so that a slip in it is reported.
bool is_heading(const Cells& cells) {
  const std::size_t filled = cells.size() - std::count(cells.begin(), cells.end(), "");
  return numbers_among({cells.front()}) == 0 && 2 * numbers_among(cells) < filled;
}

bool is_titled_by(const std::string& title, const std::regex& words) {
  constexpr std::size_t longest_title = 200;  // the library's matcher recurses on each letter
  return title.size() <= longest_title && std::regex_search(title, words);
}

bool is_header(const Cells& cells, const std::string& words) {
  if (cells.size() < 2 || numbers_among(cells) > 0) return false;
  const std::regex known{words, std::regex::icase};
  return std::count_if(cells.begin(), cells.end(),
                       [&](const std::string& cell) { return is_titled_by(cell, known); }) > 1;
}

}  // namespace

bool is_titled(const std::string& title, const std::string& words) {
  return is_titled_by(title, std::regex{words, std::regex::icase});
}

RowReader::RowReader(const std::filesystem::path& path, const std::string& words) : lines_(path) {
  constexpr std::size_t most_lines = 200;
  for (std::string line; ahead_.size() < most_lines && lines_.read(line);) {
    if (!trim(line).empty()) ahead_.push_back({line, lines_.line_number()});
    const Cells cells = cells_of_line(line);
    if (cells.size() > 1 && numbers_among(cells) == cells.size()) break;
  }
  if (!skip_to_header(words)) skip_headings(words);
}

/// A title above the header may look like one too, so the last before the data counts.
bool RowReader::skip_to_header(const std::string& words) {
  auto header = ahead_.end();
  for (auto line = ahead_.begin(); line != ahead_.end(); ++line) {
    const Cells cells = cells_of_line(line->text);
    if (is_header(cells, words)) {
      header = line;
    } else if (header != ahead_.end() && !cells.empty()) {
      break;
    }
  }
  if (header == ahead_.end()) return false;
  titles_ = cells_of_line(header->text);
  separator_ = separator_in(outline_of(header->text));
  ahead_.erase(ahead_.begin(), header + 1);
  return true;
}

/// NumPy writes its header as a comment, just above the data.
void RowReader::skip_headings(const std::string& words) {
  Cells comment;
  for (; !ahead_.empty(); ahead_.pop_front()) {
    const std::string& text = ahead_.front().text;
    const Cells cells = cells_of_line(text);
    if (cells.empty()) {
      comment = cells_of_line(replace_all(text, "#", ""));
    } else if (is_heading(cells)) {
      titles_ = cells.size() > 1 ? cells : Cells{};
    } else {
      if (comment.size() == cells.size() && is_header(comment, words)) titles_ = comment;
      return;
    }
  }
}

std::optional<Cells> RowReader::next() {
  for (std::string line; !ahead_.empty() || lines_.read(line);) {
    line_number_ = ahead_.empty() ? lines_.line_number() : ahead_.front().number;
    if (!ahead_.empty()) {
      line = std::move(ahead_.front().text);
      ahead_.pop_front();
    }
    Cells cells = cells_of_line(line, separator_);
    if (!cells.empty() && cells != titles_) return cells;
  }
  return std::nullopt;
}

}  // namespace weft
