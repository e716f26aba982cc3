#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "weft/base/row_reader.h"

namespace weft {

struct TableColumn {
  const char* name;
  const char* words;  ///< for is_titled()
};

inline constexpr TableColumn source_column{"src", "src|source|sender|^from$"};
inline constexpr TableColumn destination_column{"dst", "dst|dest|target|receiver|sink|^to$"};
inline constexpr TableColumn flits_column{"flits", "^flit|length|^len$|^size$"};

/// A table with these columns: by their titles if it has any, and otherwise in this order.
class TableFile {
 public:
  TableFile(const std::filesystem::path& path, std::vector<TableColumn> columns);

  /// A cell for each column.
  std::optional<Cells> next();
  std::string place() const { return rows_.place(); }

 private:
  void find_columns(std::size_t cells);

  RowReader rows_;
  std::vector<TableColumn> columns_;
  std::vector<std::size_t> places_;  // by column
  bool is_by_title_ = false;
};

/// A whole number in a cell, which a column of floating-point numbers has as "3.0".
std::string without_zero_fraction(const std::string& cell);

/// A comma before exactly three digits may mark thousands, and is left to be refused, unless a zero
/// is before it.
std::string with_decimal_point(const std::string& cell);

}  // namespace weft
