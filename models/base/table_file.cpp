#include "weft/base/table_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "weft/base/text.h"

namespace weft {
namespace {

std::string words_of(const std::vector<TableColumn>& columns) {
  std::string words;
  for (const TableColumn& column : columns)
    words += (words.empty() ? "" : "|") + std::string{column.words};
  return words;
}

}  // namespace

TableFile::TableFile(const std::filesystem::path& path, std::vector<TableColumn> columns)
    : rows_(path, words_of(columns)), columns_(std::move(columns)) {}

void TableFile::find_columns(std::size_t cells) {
  const Cells& titles = rows_.titles();
  std::vector<std::vector<std::size_t>> found(columns_.size());
  std::size_t known = 0;
  bool is_moved = false;
  for (std::size_t title = 0; title < titles.size(); ++title) {
    const auto column = std::find_if(columns_.begin(), columns_.end(), [&](const TableColumn& own) {
      return is_titled(titles[title], own.words);
    });
    if (column == columns_.end()) continue;
    found[column - columns_.begin()].push_back(title);
    ++known;
    is_moved |= static_cast<std::size_t>(column - columns_.begin()) != title;
  }
  // A title above the table may have one of the words by chance.
  is_by_title_ = known > 1 || (is_moved && titles.size() == cells);
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    std::vector<std::size_t> exact;
    std::copy_if(
        found[column].begin(), found[column].end(), std::back_inserter(exact),
        [&](std::size_t title) { return is_same_name(titles[title], columns_[column].name); });
    if (!exact.empty()) found[column] = exact;
    if (is_by_title_ && found[column].size() != 1) {
      throw InputError(fmt::format("{}: {} titled {}; give that title to one column", place(),
                                   found[column].empty() ? "no column is" : "two columns may be",
                                   columns_[column].name));
    }
    places_.push_back(is_by_title_ ? found[column][0] : column);
  }
}

std::optional<Cells> TableFile::next() {
  std::optional<Cells> row = rows_.next();
  if (!row) return row;
  if (places_.empty()) find_columns(row->size());
  const std::size_t most = is_by_title_ ? rows_.titles().size() : columns_.size();
  if (row->size() > most || row->size() <= *std::max_element(places_.begin(), places_.end())) {
    Cells names;
    for (const TableColumn& column : columns_) names.emplace_back(column.name);
    throw InputError(fmt::format("{}: the row has {}; write {}", place(),
                                 counted(row->size(), "cell"),
                                 fmt::join(is_by_title_ ? rows_.titles() : names, ",")));
  }
  Cells ordered;
  ordered.reserve(places_.size());
  for (const std::size_t place : places_) ordered.push_back(without_zero_fraction((*row)[place]));
  return ordered;
}

std::string without_zero_fraction(const std::string& cell) {
  const bool has_one = cell.size() > 2 && cell.compare(cell.size() - 2, 2, ".0") == 0;
  return has_one ? cell.substr(0, cell.size() - 2) : cell;
}

std::string with_decimal_point(const std::string& cell) {
  const bool may_be_thousands = cell.find(',') == cell.size() - 4 && !starts_with(cell, "0,");
  return may_be_thousands ? cell : replace_all(cell, ",", ".");
}

}  // namespace weft
