#include <fmt/format.h>

#include <algorithm>

#include "weft/base/table_file.h"
#include "weft/base/text.h"
#include "weft/fnn/pairs.h"

namespace weft {
namespace {

enum class Column : std::uint8_t { Node, Weight, RowNumber, Unknown };

constexpr const char* weight_words =
    "weight|traffic|bytes|load|share|count|volume|bandwidth|messages|flits|packets";
constexpr const char* node_words =
    "src|dst|source|dest|target|sender|receiver|node|rank|^(from|to|[abijuv])$";

Column column_titled(const std::string& title) {
  const auto matches = [&](const char* words) { return is_titled(title, words); };
  if (matches(weight_words)) return Column::Weight;
  if (matches(node_words)) return Column::Node;
  return matches("^(|id|index|row|no\\.?|nr|pair|edge)$") ? Column::RowNumber : Column::Unknown;
}

/// Where the titles do not say which are the nodes, those come first.
std::vector<Column> columns_of(const Cells& titles) {
  std::vector<Column> columns;
  std::transform(titles.begin(), titles.end(), std::back_inserter(columns), column_titled);
  auto nodes = std::count(columns.begin(), columns.end(), Column::Node);
  for (Column& column : columns) {
    if (column == Column::Unknown && nodes++ < 2) column = Column::Node;
  }
  return columns;
}

/// Puts a row in the order node, node, weight. A column of other numbers is the weight only if it
/// follows the nodes, and none is titled so.
Cells in_pair_order(const Cells& cells, const Cells& titles, const std::vector<Column>& columns) {
  const bool has_weights = std::count(columns.begin(), columns.end(), Column::Weight) > 0;
  Cells ordered;
  Cells weights;
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const std::string& cell = cells[index];
    if (index >= columns.size() ? !ordered.empty() || !cell.empty()
                                : columns[index] == Column::Node) {
      ordered.push_back(without_zero_fraction(cell));
    } else if (index < columns.size() && columns[index] == Column::Weight) {
      weights.push_back(cell);
    } else if (index < columns.size() && columns[index] == Column::Unknown && !has_weights &&
               cell.find_first_of("0123456789#") <= 1) {
      if (ordered.size() < 2)
        throw InputError(fmt::format("column {} is unclear; title it weight, or remove it",
                                     quote(titles[index])));
      weights.push_back(cell);
    }
  }
  ordered.insert(ordered.end(), weights.begin(), weights.end());
  return ordered;
}

}  // namespace

std::vector<NodePair> read_pair_file(const std::filesystem::path& path, Endpoint nodes) {
  std::vector<NodePair> pairs;
  RowReader rows{path, node_words};
  std::vector<Column> columns;
  bool has_points = false;
  bool has_commas = false;
  const auto pair_in = [&](const Cells& cells) {
    Cells ordered = in_pair_order(cells, rows.titles(), columns);
    if (ordered.size() != 3) return parse_pair(ordered, nodes);
    has_points |= contains(ordered[2], ".");
    has_commas |= contains(ordered[2], ",");
    if (has_points && has_commas)
      throw InputError("the weights have both points and commas; write them with no thousands");
    ordered[2] = with_decimal_point(ordered[2]);
    return parse_pair(ordered, nodes);
  };
  while (const std::optional<Cells> cells = rows.next()) {
    if (columns.empty()) columns = columns_of(rows.titles());
    const NodePair pair = at_place(rows.place(), [&] { return pair_in(*cells); });
    if (pair.low != pair.high) pairs.push_back(pair);
  }
  if (pairs.empty()) {
    throw InputError(
        fmt::format("{}: there are no pairs; write the numbers of two nodes on each line, as 0,1",
                    path.string()));
  }
  return pairs;
}

}  // namespace weft
