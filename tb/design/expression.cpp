#include "weft/tb/design/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "weft/base/text.h"

namespace weft {
namespace {

using Number = std::uint64_t;

// This bounds the depth of both the parser and the evaluator.
constexpr std::size_t max_length = 500;

struct Binary {
  std::string_view sign;
  unsigned precedence;
  Number (*apply)(Number, Number);
};

constexpr Number exclusive_or(Number a, Number b) { return a ^ b; }

// A sign comes before any that it starts with.
constexpr std::array<Binary, 14> binaries{{
    {"<<", 6, [](Number a, Number b) { return b < 64 ? a << b : 0; }},
    {">>", 6, [](Number a, Number b) { return b < 64 ? a >> b : 0; }},
    {"==", 4, [](Number a, Number b) { return Number{a == b}; }},
    {"!=", 4, [](Number a, Number b) { return Number{a != b}; }},
    {"<", 5, [](Number a, Number b) { return Number{a < b}; }},
    {">", 5, [](Number a, Number b) { return Number{a > b}; }},
    {"*", 8, [](Number a, Number b) { return a * b; }},
    {"/", 8, [](Number a, Number b) { return b == 0 ? 0 : a / b; }},
    {"%", 8, [](Number a, Number b) { return b == 0 ? 0 : a % b; }},
    {"+", 7, [](Number a, Number b) { return a + b; }},
    {"-", 7, [](Number a, Number b) { return a - b; }},
    {"&", 3, [](Number a, Number b) { return a & b; }},
    {"^", 2, exclusive_or},
    {"|", 1, [](Number a, Number b) { return a | b; }},
}};

}  // namespace

// NOLINTBEGIN(misc-no-recursion)
class Expression::Parser {
 public:
  Parser(Expression& result, const std::vector<std::string_view>& variables)
      : result_(result), variables_(variables), rest_(result.text_) {
    read_operations(0);
    if (!rest_.empty()) fail("an operator");
  }

 private:
  void read_operations(unsigned above_precedence) {
    read_operand();
    for (;;) {
      skip_blanks();
      const auto* const next = std::find_if(binaries.begin(), binaries.end(), [&](const Binary& b) {
        return starts_with(rest_, b.sign);
      });
      if (next == binaries.end() || next->precedence <= above_precedence) return;
      take(next->sign);
      read_operations(next->precedence);
      result_.steps_.push_back({next->apply, false, 0});
    }
  }

  void read_operand() {
    if (take("(")) {
      read_operations(0);
      if (!take(")")) fail("\")\"");
    } else if (take("~")) {
      read_operand();
      result_.steps_.insert(result_.steps_.end(),
                            {{nullptr, false, ~Number{0}}, {exclusive_or, false, 0}});
    } else {
      read_word();
    }
  }

  void read_word() {
    const auto* const end = std::find_if_not(rest_.begin(), rest_.end(),
                                             [](std::uint8_t c) { return std::isalnum(c) != 0; });
    const std::string_view word = rest_.substr(0, end - rest_.begin());
    if (word.empty()) fail("a number such as 5 or 0x1f, or a name,");
    take(word);
    const bool is_variable = std::isdigit(word[0]) == 0;
    result_.steps_.push_back(
        {nullptr, is_variable,
         is_variable ? index_of_name("variable", word, variables_) : parse_count(word)});
  }

  void skip_blanks() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
  }

  bool take(std::string_view sign) {
    skip_blanks();
    if (!starts_with(rest_, sign)) return false;
    rest_.remove_prefix(sign.size());
    return true;
  }

  [[noreturn]] void fail(std::string_view expected) const {
    throw InputError(fmt::format("{} needs {} {}", quote(result_.text_), expected,
                                 rest_.empty() ? "at its end" : "before " + quote(rest_)));
  }

  Expression& result_;
  const std::vector<std::string_view>& variables_;
  std::string_view rest_;
};
// NOLINTEND(misc-no-recursion)

Expression::Expression(std::string text, const std::vector<std::string_view>& variables)
    : text_(std::move(text)) {
  require_range("an expression's length", text_.size(), 1, max_length);
  const Parser parser{*this, variables};
}

Number Expression::evaluate(const Number* values) const {
  std::array<Number, max_length> stack;  // NOLINT(*-member-init): each is set before it is read
  Number* top = stack.data();
  for (const Step& step : steps_) {
    if (step.apply == nullptr) {
      *top++ = operand(step, values);
    } else {
      --top;
      top[-1] = step.apply(top[-1], top[0]);
    }
  }
  return top[-1];
}

}  // namespace weft
