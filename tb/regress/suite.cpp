#include "weft/tb/regress/suite.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "weft/tb/design/design_keys.h"
#include "weft/tb/regress/case_command.h"
#include "weft/tb/settings/toml_file.h"

namespace weft {
namespace {

constexpr std::size_t max_cases = 100'000;

double positive(const Assignment& given) {
  const double value = parse_real(given.value());
  if (value < 0) throw InputError(fmt::format("{} is less than 0; give 0 or more", given.value()));
  return value;
}

template <auto Member>
void set_number(Expectations& expected, const Assignment& given) {
  expected.*Member = positive(given);
}

void set_reason(Expectations& expected, const Assignment& given) {
  expected.failure_reason = given.value();
  if (given.value().empty() || given.value() == "true" || given.value() == "false") {
    throw InputError("expect-fail takes the reason; write it as text");
  }
}

using SetExpectation = void (*)(Expectations&, const Assignment&);
constexpr std::array<Named<SetExpectation>, 7> expectation_keys{{
    {"max-latency", set_number<&Expectations::max_latency>},
    {"max-p99", set_number<&Expectations::max_p99>},
    {"min-throughput", set_number<&Expectations::min_throughput>},
    {"tolerance", set_number<&Expectations::tolerance>},
    {"timeout", set_number<&Expectations::timeout_seconds>},
    {"expect-fail", set_reason},
    {"expect-check", [](Expectations& expected,
                        const Assignment& given) { expected.failing_check = given.value(); }},
}};

/// One value from each axis makes a case.
struct Axis {
  std::string label;
  Assignment given;
  bool is_parameter;
};

/// A [[case]] table over the suite's own keys, which are the defaults of all its cases.
class Matrix {
 public:
  void add(const TomlTable& table, bool is_default) {
    std::vector<std::string_view> names = case_keys();
    for (const auto& key : expectation_keys) names.push_back(key.name);
    names.emplace_back(is_default ? "baseline" : "name");
    for (Assignment given : table.values) {
      at_place(given.place, [&] {
        given.key = names[index_of_name("key", given.key, names)];
        add(given, is_default);
      });
    }
    for (const TomlTable& part : table.tables) {
      const std::size_t kind = at_place(part.place, [&] {
        return index_of_name("table", part.name,
                             is_default ? std::vector<std::string_view>{"parameters", "case"}
                                        : std::vector<std::string_view>{"parameters"});
      });
      if (kind != 0) continue;
      for (const Assignment& given : part.flat_values()) {
        parameters_.insert_or_assign(given.key, given);
        mark("parameter " + given.key, is_default);
      }
    }
  }

  void add_cases(const std::string& place, std::vector<Case>& cases) const {
    std::vector<Axis> axes;
    Assignments fixed;
    for (const auto& [key, given] : options_) {
      if (defaults_.count(key) != 0 && !takes_default(key, has("fabric"), has_design())) continue;
      is_axis(key) ? axes.push_back({key, given, false}) : fixed.push_back(given);
    }
    for (const auto& [name, given] : parameters_) {
      if (has_design() || defaults_.count("parameter " + name) == 0)
        axes.push_back({name, given, true});
    }
    if (!expected_.failing_check.empty() && expected_.failure_reason.empty()) {
      throw InputError(place + ": expect-check has no effect; add expect-fail with the reason");
    }
    std::size_t count = 1;
    for (const Axis& axis : axes) {
      if (axis.given.values.empty())
        throw InputError(axis.given.place + ": the list is empty; give a value");
      count *= axis.given.values.size();
      at_place(place,
               [&] { require_range("the number of cases", cases.size() + count, 1, max_cases); });
    }
    for (std::size_t point = 0; point < count; ++point)
      cases.push_back(case_at(point, axes, fixed, place));
  }

  std::filesystem::path baseline;

 private:
  bool has(const std::string& key) const { return options_.count(key) != 0; }
  bool has_design() const { return has("design") || has("files") || has("file-list"); }

  void mark(const std::string& key, bool is_default) {
    defaults_.erase(key);
    if (is_default) defaults_.insert(key);
  }

  /// Its fabric and design, where they are not among the values in its name anyway.
  std::string usual_name(std::string name) const {
    for (const char* key : {"fabric", "design", "top"}) {
      if (has(key) && options_.at(key).values.size() == 1) name += " " + options_.at(key).value();
    }
    return name;
  }

  void add(const Assignment& given, bool is_default) {
    const auto* const expectation =
        std::find_if(expectation_keys.begin(), expectation_keys.end(),
                     [&](const auto& key) { return key.name == given.key; });
    if (expectation != expectation_keys.end()) return expectation->value(expected_, given);
    if (given.key == "baseline") {
      baseline = given.path();
    } else if (given.key == "name") {
      name_ = given.value();
    } else {
      for (const auto& [key, rival] : {std::pair{"design", "files"}, {"files", "design"}}) {
        if (given.key == key && !is_default && defaults_.count(rival) != 0) options_.erase(rival);
      }
      options_.insert_or_assign(given.key, given);
      mark(given.key, is_default);
    }
  }

  /// The last axis varies fastest.
  Case case_at(std::size_t point, const std::vector<Axis>& axes, Assignments options,
               const std::string& place) const {
    std::vector<std::string> labels;
    Assignment parameters{"parameter", {}, place};
    for (auto axis = axes.rbegin(); axis != axes.rend(); point /= axis++->given.values.size()) {
      const std::string& value = axis->given.values[point % axis->given.values.size()];
      if (axis->given.values.size() > 1) labels.insert(labels.begin(), axis->label + "=" + value);
      if (axis->is_parameter) {
        parameters.values.push_back(axis->label + "=" + parameter_text(value));
      } else {
        options.push_back({axis->label, {value}, axis->given.place, axis->given.folder});
      }
    }
    if (!parameters.values.empty()) options.push_back(parameters);
    Case made = command_for(options, place);
    made.group = name_.empty() ? usual_name(made.group) : name_;
    made.name =
        labels.empty() ? made.group : fmt::format("{} [{}]", made.group, fmt::join(labels, " "));
    made.expected = expected_;
    return made;
  }

  std::string name_;
  Expectations expected_;
  std::map<std::string, Assignment> options_;
  std::set<std::string> defaults_;  // those options that come from the suite, and a case may ignore
  std::map<std::string, Assignment> parameters_;
};

}  // namespace

Suite read_suite(const std::filesystem::path& file) {
  const TomlTable top = read_toml_file(file);
  Matrix defaults;
  defaults.add(top, /*is_default=*/true);
  Suite suite{file, defaults.baseline, {}};
  std::set<std::string> names;
  for (const TomlTable& table : top.tables) {
    if (!is_same_name(table.name, "case")) continue;
    Matrix matrix = defaults;
    matrix.add(table, /*is_default=*/false);
    const std::size_t first = suite.cases.size();
    matrix.add_cases(table.place, suite.cases);
    for (std::size_t index = first; index < suite.cases.size(); ++index) {
      if (names.insert(suite.cases[index].name).second) continue;
      throw InputError(fmt::format("{}: two cases are {}; give this one another name", table.place,
                                   quote(suite.cases[index].name)));
    }
  }
  if (suite.cases.empty())
    throw InputError(fmt::format("{}: there is no [[case]]; add one", file.string()));
  return suite;
}

}  // namespace weft
