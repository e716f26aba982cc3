#include "support/vcd_reader.h"

#include <fstream>
#include <iterator>
#include <stdexcept>

namespace weft::test {

Vcd::Vcd(const std::filesystem::path& path) {
  std::ifstream file{path};
  const auto next = [&] {
    std::string word;
    file >> word;
    return word;
  };
  std::string scope;
  for (std::string word = next(); !word.empty(); word = next()) {
    if (word == "$scope") {
      next();
      scope += next() + ".";
    } else if (word == "$upscope") {
      scope.erase(scope.rfind('.', scope.size() - 2) + 1);
    } else if (word == "$var") {
      next();
      const std::size_t width = std::stoul(next());
      const std::string code = next();
      if (!variables_.emplace(scope + next(), Variable{code, width}).second) {
        throw std::runtime_error("a signal is declared twice in " + scope);
      }
    } else if (word[0] == '#') {
      time_ = std::stoull(word.substr(1));
    } else if (word[0] == 'b') {
      changes_[next()][time_] = word.substr(1);
    } else if (word[0] != '$') {
      changes_[word.substr(1)][time_] = word.substr(0, 1);
    }
    if (word[0] == '$' && word != "$dumpvars") {
      while (file && word != "$end") word = next();
    }
  }
}

std::string Vcd::bits(const std::string& name, std::uint64_t time) const {
  const Variable& variable = variables_.at(name);
  const auto& changes = changes_.at(variable.code);
  if (changes.begin()->first > time) throw std::runtime_error(name + " has no value yet");
  const std::string& digits = std::prev(changes.upper_bound(time))->second;
  return std::string(variable.width - digits.size(), digits[0] == '1' ? '0' : digits[0]) + digits;
}

std::string Vcd::number(const std::string& name, std::uint64_t time) const {
  const std::string digits = bits(name, time);
  return digits[0] == 'z' ? "z" : std::to_string(std::stoull(digits, nullptr, 2));
}

std::string Vcd::text(const std::string& name, std::uint64_t time) const {
  const std::string digits = bits(name, time);
  std::string letters;
  for (std::size_t at = 0; at < digits.size(); at += 8) {
    letters += static_cast<char>(std::stoi(digits.substr(at, 8), nullptr, 2));
  }
  return letters.substr(0, letters.find_last_not_of(' ') + 1);
}

}  // namespace weft::test
