#include "weft/tb/import/booksim_config.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <cctype>

#include "weft/base/input_file.h"

namespace weft {
namespace {

/// A blank between two words stays, so that a title or a lost ";" is refused and not joined on.
std::string without_spare_blanks(const std::string& text) {
  const auto is_in_word = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || letter == '.';
  };
  std::string joined;
  for (const std::string& word : split(text, " \t")) {
    const bool keeps_blank =
        !joined.empty() && !word.empty() && is_in_word(joined.back()) && is_in_word(word.front());
    joined += (keeps_blank ? " " : "") + word;
  }
  return joined;
}

/// One line of an anynet, whose words are KIND ID, and then any number of KIND ID [LATENCY].
void add_anynet_line(const std::vector<std::string>& words, Anynet& anynet) {
  std::size_t next = 0;
  const auto read_is_node = [&] {
    return index_of_name("word", words[next++], {"router", "node"}) == 1;
  };
  const auto read_number = [&] {
    if (next == words.size()) throw InputError("the line ends too soon; add the number");
    return parse_count32(words[next++]);
  };
  const bool starts_at_node = read_is_node();
  const std::uint32_t head = read_number();
  while (next < words.size()) {
    const bool is_node = read_is_node();
    const std::uint32_t other = read_number();
    const bool has_latency =
        next < words.size() && std::isalpha(static_cast<unsigned char>(words[next][0])) == 0;
    const std::uint32_t latency = has_latency ? read_number() : 1;
    require_range("latency", latency, 1, 1'000'000);
    if (is_node && starts_at_node)
      throw InputError("two nodes are linked; put a router between them");
    if (!is_node && !starts_at_node) {
      if (head == other) throw InputError("a router is linked to itself; remove that");
      anynet.latencies[{head, other}] = latency;
      anynet.latencies.insert({{other, head}, 1});
      continue;
    }
    const auto [node, router] = is_node ? std::pair{other, head} : std::pair{head, other};
    if (anynet.nodes.try_emplace(node, Anynet::Node{router, latency}).first->second.router !=
        router)
      throw InputError(fmt::format("node {} is on two routers; keep it to one", node));
  }
}

}  // namespace

BooksimConfig::BooksimConfig(const std::filesystem::path& path,
                             const std::vector<std::string>& overrides)
    : path_(path) {
  LineReader lines{path};
  std::string statement;
  std::string place;
  for (std::string line; lines.read(line);) {
    for (const char letter : line.substr(0, line.find("//")) + " ") {
      if (statement.empty() && (letter == ' ' || letter == '\t')) continue;
      if (statement.empty()) place = lines.place();
      letter == ';' ? add(without_spare_blanks(std::exchange(statement, "")), place)
                    : statement.push_back(letter);
    }
  }
  if (!statement.empty())
    throw InputError(place +
                     ": this statement has no end; add \";\", unless the file is cut short");
  if (settings_.empty())
    throw InputError(path.string() + ": there are no settings; write some, as topology = mesh;");
  for (const std::string& given : overrides) add(given, given);
  untaken_ = settings_;
}

void BooksimConfig::add(const std::string& statement, const std::string& place) {
  const std::vector<std::string> sides = split(statement, "=");
  const auto is_name = [](const std::string& name) {
    return !name.empty() && std::all_of(name.begin(), name.end(), [](unsigned char letter) {
      return std::isalnum(letter) != 0 || letter == '_';
    });
  };
  if (sides.size() != 2 || !is_name(sides[0]) || sides[1].empty() ||
      (contains(sides[1], " ") && !is_same_name(sides[0], "network-file"))) {
    throw InputError(fmt::format("{}: {} is not a statement; write NAME = VALUE;", place,
                                 quote(statement.substr(0, 60))));
  }
  const std::string key = boost::to_lower_copy(sides[0]);
  settings_.insert_or_assign(key, Assignment{key, {sides[1]}, place, path_.parent_path()});
}

Assignment BooksimConfig::take(const std::string& key, const std::string& usual) {
  untaken_.erase(key);
  const auto found = settings_.find(key);
  if (found == settings_.end()) return {key, {usual}, path_.string()};
  Assignment given = found->second;
  given.values = {booksim_list(given.value()).front()};
  return given;
}

std::string BooksimConfig::word(const std::string& key, const std::string& usual) {
  return boost::to_lower_copy(take(key, usual).value());
}

std::uint32_t BooksimConfig::count(const std::string& key, std::uint32_t usual) {
  const Assignment given = take(key, std::to_string(usual));
  return at_place(given.place, [&] { return parse_count32(given.value()); });
}

Assignments BooksimConfig::untaken() const {
  Assignments rest;
  for (const auto& [key, given] : untaken_) rest.push_back(given);
  return rest;
}

std::vector<std::string> booksim_list(const std::string& text) {
  if (text.size() < 2 || text.front() != '{' || text.back() != '}') return {text};
  std::vector<std::string> items(1);
  int depth = 0;
  for (const char letter : text.substr(1, text.size() - 2)) {
    depth += contains("{(", {&letter, 1}) ? 1 : contains("})", {&letter, 1}) ? -1 : 0;
    if (letter == ',' && depth == 0) {
      items.emplace_back();
    } else {
      items.back().push_back(letter);
    }
  }
  return items;
}

Anynet read_anynet(const std::filesystem::path& path) {
  Anynet anynet;
  LineReader lines{path};
  for (std::string line; lines.read(line);) {
    std::vector<std::string> words = split(line.substr(0, line.find("//")), " \t,;");
    words.erase(std::remove(words.begin(), words.end(), ""), words.end());
    if (!words.empty()) at_place(lines.place(), [&] { add_anynet_line(words, anynet); });
  }
  if (anynet.nodes.empty() || anynet.nodes.rbegin()->first != anynet.nodes.size() - 1)
    throw InputError(path.string() + ": some nodes are missing; number them from 0, with no gaps");
  return anynet;
}

}  // namespace weft
