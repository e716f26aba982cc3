#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// Arithmetic on unsigned 64-bit numbers and variables, with C's operators and their precedence:
/// ( ) ~ * / % + - << >> < > == != & ^ |. Division by 0 gives 0, as does a shift by 64 or more.
class Expression {
 public:
  /// Throws InputError.
  Expression(std::string text, const std::vector<std::string_view>& variables);

  /// `values` has one for each variable.
  std::uint64_t operator()(const std::uint64_t* values) const {
    return steps_.size() == 1 ? operand(steps_[0], values) : evaluate(values);
  }

  bool is_constant() const { return steps_.size() == 1 && !steps_[0].is_variable; }
  const std::string& text() const { return text_; }

 private:
  class Parser;
  using Operator = std::uint64_t (*)(std::uint64_t, std::uint64_t);

  /// In postfix order.
  struct Step {
    Operator apply;  // null for an operand
    bool is_variable;
    std::uint64_t value;  // or the variable's index
  };

  static std::uint64_t operand(const Step& step, const std::uint64_t* values) {
    return step.is_variable ? values[step.value] : step.value;
  }
  std::uint64_t evaluate(const std::uint64_t* values) const;

  std::string text_;
  std::vector<Step> steps_;
};

}  // namespace weft
