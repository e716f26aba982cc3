#include "weft/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <optional>

namespace weft {
namespace {

template <class Number, class... Base>
std::optional<Number> read_whole(std::string_view text, Base... base) {
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value, base...);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

std::string canonical(std::string_view word) {
  std::string result{trim(word)};
  for (char& letter : result) {
    letter = letter == '_' ? '-' : static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  }
  return result;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

std::string shell_word(const std::string& word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@";
  if (!word.empty() && word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? R"('\'')" : std::string{letter};
  return quoted + "'";
}

}  // namespace

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string quote(std::string_view text) { return fmt::format("{:?}", text); }

std::string shell_command(const std::vector<std::string>& words) {
  std::string command;
  for (const std::string& word : words) command += (command.empty() ? "" : " ") + shell_word(word);
  return command;
}

std::vector<std::string> split(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of(separators, start), text.size());
    parts.emplace_back(trim(text.substr(start, end - start)));
    start = end + 1;
  }
  return parts;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  boost::replace_all(text, from, to);
  return text;
}

std::string on_one_line(std::string text) {
  std::replace_if(
      text.begin(), text.end(), [](std::uint8_t c) { return c < ' '; }, ' ');
  return text;
}

std::string xml_text(const std::string& text) {
  return replace_all(replace_all(replace_all(on_one_line(text), "&", "&amp;"), "<", "&lt;"), ">",
                     "&gt;");
}

std::string plain_name(std::string_view text) {
  std::string name;
  for (const char letter : text) {
    const bool is_plain = std::isalnum(static_cast<std::uint8_t>(letter)) != 0;
    if (is_plain || name.empty() || name.back() != '_') name += is_plain ? letter : '_';
  }
  return name;
}

std::uint64_t parse_count(std::string_view text) {
  if (const auto plain = read_whole<std::uint64_t>(text, 10))
    return *plain;  // a trace has millions
  const std::string word = canonical(text);
  const std::string prefix = word.substr(0, 2);
  const int base = prefix == "0b" ? 2 : (prefix == "0x" ? 16 : 10);
  if (const auto count = read_whole<std::uint64_t>(word.substr(base == 10 ? 0 : 2), base)) {
    return *count;
  }
  constexpr double largest_exact = 0x1p53;
  const std::optional<double> real = read_whole<double>(trim(text));
  if (real && *real > largest_exact) {
    throw InputError(fmt::format("{} is too large; give a smaller number", quote(text)));
  }
  // "10.000" is ten thousand to some, so only an exponent makes a real a count.
  if (real && *real >= 0 && *real == std::floor(*real) && word.find('e') != std::string::npos) {
    return static_cast<std::uint64_t>(*real);
  }
  throw InputError(
      fmt::format("{} is not a whole number of 0 or more; write one like 6 or 0b110", quote(text)));
}

std::uint32_t parse_count32(std::string_view text) {
  const std::uint64_t count = parse_count(text);
  if (count > std::numeric_limits<std::uint32_t>::max()) {
    throw InputError(fmt::format("{} is too large; give a smaller number", quote(text)));
  }
  return static_cast<std::uint32_t>(count);
}

double parse_real(std::string_view text) {
  const std::optional<double> real = read_whole<double>(trim(text));
  if (!real || !std::isfinite(*real)) {
    throw InputError(fmt::format("{} is not a number; write one like 0.25", quote(text)));
  }
  return *real;
}

std::string binary(std::uint64_t value, unsigned width) {
  return width == 0 ? "" : fmt::format("{:0{}b}", value, width);
}

std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

void require_range(std::string_view what, std::uint64_t value, std::uint64_t min,
                   std::uint64_t max) {
  if (value < min || value > max) {
    throw InputError(fmt::format("{} {} is out of range; use {} to {}", what, value, min, max));
  }
}

std::string suggest(std::string_view word, const std::vector<std::string_view>& names) {
  const std::string typed = canonical(word);
  const auto nearest = std::min_element(names.begin(), names.end(), [&](auto left, auto right) {
    return edit_distance(typed, canonical(left)) < edit_distance(typed, canonical(right));
  });
  if (nearest != names.end() &&
      edit_distance(typed, canonical(*nearest)) <= 1 + nearest->size() / 4) {
    return fmt::format("did you mean {}?", quote(*nearest));
  }
  return fmt::format("use one of {}", fmt::join(names, ", "));
}

bool is_same_name(std::string_view word, std::string_view name) { return canonical(word) == name; }

std::size_t index_of_name(std::string_view what, std::string_view word,
                          const std::vector<std::string_view>& names) {
  const auto found = std::find(names.begin(), names.end(), canonical(word));
  if (found == names.end()) {
    throw InputError(fmt::format("unknown {} {}; {}", what, quote(word), suggest(word, names)));
  }
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace weft
