#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "weft/base/errors.h"

// The words and numbers that users type and read. Whatever cannot be parsed throws InputError.
namespace weft {

/// `text` in double quotes, with control characters escaped so that a message stays one line.
std::string quote(std::string_view text);

/// The words as a command that a POSIX shell reads back as the same words.
std::string shell_command(const std::vector<std::string>& words);

/// The parts of `text` between any of the `separators`, without surrounding blanks.
std::vector<std::string> split(std::string_view text, std::string_view separators);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}
inline bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

/// Without the blanks at its ends.
std::string_view trim(std::string_view text);

/// `text` with `to` in place of each `from`, which is not empty.
std::string replace_all(std::string text, std::string_view from, std::string_view to);

/// `text` with a space for each control character, so that it is one line and XML can hold it.
std::string on_one_line(std::string text);

/// `text` as the content of an XML element.
std::string xml_text(const std::string& text);

/// `text` with "_" for each run of other than letters and digits, to name a file by.
std::string plain_name(std::string_view text);

/// Decimal, binary as 0b101, hexadecimal as 0x5, or a whole number such as 1e6.
std::uint64_t parse_count(std::string_view text);
std::uint32_t parse_count32(std::string_view text);
double parse_real(std::string_view text);

/// `value` as `width` binary digits.
std::string binary(std::uint64_t value, unsigned width);

/// A count with its noun: "1 cycle", "4 cycles".
std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {});

/// Throws unless `value` lies in [min, max].
void require_range(std::string_view what, std::uint64_t value, std::uint64_t min,
                   std::uint64_t max);

/// "did you mean X?" if one of `names` is close to `word`, and otherwise the list of them.
std::string suggest(std::string_view word, const std::vector<std::string_view>& names);

/// Letter case, and "_" against "-", make no difference. `name` is in lower case, with "-".
bool is_same_name(std::string_view word, std::string_view name);

/// Where `word` stands in `names`, by is_same_name().
std::size_t index_of_name(std::string_view what, std::string_view word,
                          const std::vector<std::string_view>& names);

/// The row of `table` whose `name` is `word`.
template <class Table>
const auto& find_named(std::string_view what, std::string_view word, const Table& table) {
  std::vector<std::string_view> names;
  names.reserve(std::size(table));
  for (const auto& row : table) names.emplace_back(row.name);
  return table[index_of_name(what, word, names)];
}

/// A row of a table that names an enumeration's values.
template <class Value>
struct Named {
  std::string_view name;
  Value value;
};

/// A file's name and text, built into the program.
using EmbeddedFile = Named<std::string_view>;

template <class Table, class Value>
std::string_view name_in(const Table& table, Value value) {
  for (const auto& row : table) {
    if (row.value == value) return row.name;
  }
  return {};
}

/// Runs `read`, and puts `place` in front of any InputError from it.
template <class Read>
auto at_place(const std::string& place, Read&& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError(place + ": " + error.what());
  }
}

}  // namespace weft
