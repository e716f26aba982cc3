#include "weft/tb/design/pin_names.h"

#include <algorithm>
#include <cctype>
#include <cstring>

namespace weft {
namespace {

struct RoleWords {
  Role role;
  std::string_view words;
  bool is_weak = false;
};

// The first row that a name has a word of decides, so data_valid is a valid and dest_id a dest.
constexpr std::array<RoleWords, 18> role_words{{
    {Role::Credit, "credit credits"},
    {Role::Valid, "valid tvalid vld val"},
    {Role::Ready, "ready tready rdy"},
    {Role::Last, "last tlast eop eof tail endofpacket"},
    {Role::First, "sop sof first tfirst startofpacket"},
    {Role::Keep, "keep tkeep"},
    {Role::Strb, "strb tstrb"},
    {Role::User, "user tuser"},
    {Role::Vc, "vc"},
    {Role::Dest, "dest tdest dst destination sel select route target"},
    {Role::Id, "id tid"},
    {Role::Data, "data tdata dat din dout"},
    {Role::Dest, "addr address port channel", true},
    {Role::Source, "src source idx index", true},
    {Role::Data, "payload flit bits msg", true},
    {Role::First, "head", true},
    {Role::Valid, "req v", true},
    {Role::Ready, "gnt ack", true},
}};

bool is_among(const std::string& word, std::string_view words) {
  return contains(" " + std::string{words} + " ", " " + word + " ");
}

/// "invalid" is in, valid.
std::vector<std::string> parted(const std::vector<std::string>& words) {
  std::vector<std::string> parts;
  for (const std::string& word : words) {
    std::size_t cut = 0;
    for (std::size_t at = 1; at < word.size(); ++at) {
      const bool is_joint = is_among(word.substr(0, at), "i o in out s m rx tx") &&
                            is_among(word.substr(at), "valid ready data last dest sel");
      if (is_joint) parts.push_back(word.substr(0, cut = at));
    }
    parts.push_back(word.substr(cut));
  }
  return parts;
}

/// "s0_axisTvalid" is s, 0, axis, tvalid.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  std::uint8_t before = '_';
  for (const std::uint8_t letter : name) {
    const bool starts_word = std::isalnum(before) == 0 ||
                             (std::isdigit(before) != 0) != (std::isdigit(letter) != 0) ||
                             (std::islower(before) != 0 && std::isupper(letter) != 0);
    before = letter;
    if (std::isalnum(letter) == 0) continue;
    if (starts_word) words.emplace_back();
    words.back() += static_cast<char>(std::tolower(letter));
  }
  return parted(words);
}

}  // namespace

PinName::PinName(std::string_view name) {
  const std::vector<std::string> words = words_of(name);
  const auto has = [&](std::string_view any_of) {
    return std::any_of(words.begin(), words.end(),
                       [&](const std::string& word) { return is_among(word, any_of); });
  };
  const auto* const row = std::find_if(role_words.begin(), role_words.end(),
                                       [&](const RoleWords& one) { return has(one.words); });
  if (row != role_words.end()) {
    role = row->role;
    is_role_weak = row->is_weak;
  }
  // In dst0_data, the first word names the port.
  if (role == Role::Dest && is_among(words.front(), "dst dest") && has("data tdata"))
    role = Role::Data;
  for (const std::string& word : words) {
    const bool names_a_role =
        std::any_of(role_words.begin(), role_words.end(),
                    [&](const auto& one) { return is_among(word, one.words); });
    if (!names_a_role && !is_among(word, "i o in out input output")) stem += word + " ";
  }

  constexpr std::string_view low_resets =
      "rstn resetn aresetn arstn srstn sresetn nrst nreset rstb resetb hresetn presetn rstni";
  const bool is_for_test = has("test scan dft debug dbg bist bypass");
  is_enable = has("en enable ce clken aclken") && !is_for_test;
  is_clock = has("clk clock aclk ck hclk pclk") && !is_enable && !is_for_test;
  is_reset = (has("rst reset areset arst srst sreset") || has(low_resets)) && !is_for_test;
  is_active_low = has(low_resets) || has("n ni") || (is_reset && has("b l"));
}

bool is_naturally_before(std::string_view a, std::string_view b) {
  return strverscmp(std::string{a}.c_str(), std::string{b}.c_str()) < 0;
}

}  // namespace weft
