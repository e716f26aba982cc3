#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "weft/base/text.h"

namespace weft {

/// What a pin of a user's switch is for. The roles up to `Last` are the fields of a flit.
enum class Role : std::uint8_t {
  Data,
  User,
  Keep,
  Strb,
  Id,
  Dest,
  Source,
  First,
  Last,
  Valid,
  Ready,
  Credit,
  Vc,
  CreditVc,
};

inline constexpr std::array<Named<Role>, 14> role_names{{
    {"valid", Role::Valid},
    {"ready", Role::Ready},
    {"credit", Role::Credit},
    {"vc", Role::Vc},
    {"credit-vc", Role::CreditVc},
    {"data", Role::Data},
    {"first", Role::First},
    {"last", Role::Last},
    {"dest", Role::Dest},
    {"keep", Role::Keep},
    {"strb", Role::Strb},
    {"id", Role::Id},
    {"user", Role::User},
    {"source", Role::Source},
}};

inline std::string_view name_of(Role role) { return name_in(role_names, role); }
constexpr bool is_field(Role role) { return role <= Role::Last; }

/// Whether pins of this role go against the flow of flits.
constexpr bool goes_upstream(Role role) {
  return role == Role::Ready || role == Role::Credit || role == Role::CreditVc;
}

inline constexpr std::array<Role, 6> sidebands{Role::Dest, Role::Keep, Role::Strb,
                                               Role::Id,   Role::User, Role::Source};

/// Something for each field of a flit.
template <class Value>
struct ByField : std::array<Value, static_cast<std::size_t>(Role::Last) + 1> {
  Value& operator[](Role field) { return this->data()[static_cast<std::size_t>(field)]; }
  const Value& operator[](Role field) const {
    return this->data()[static_cast<std::size_t>(field)];
  }
};

/// One beat on a port of a user's switch.
struct Flit {
  static constexpr unsigned data_words = 8;
  static constexpr unsigned user_words = 2;

  static constexpr unsigned first_word(Role field) {
    if (field <= Role::User) return field == Role::Data ? 0 : data_words;
    return data_words + user_words - 2 + static_cast<unsigned>(field);
  }
  static constexpr unsigned max_bits(Role field) {
    return 64 * (field == Role::Data ? data_words : (field == Role::User ? user_words : 1));
  }

  /// The field's low word, which the rest follow.
  std::uint64_t& operator[](Role field) { return words[first_word(field)]; }
  const std::uint64_t& operator[](Role field) const { return words[first_word(field)]; }

  bool is_last() const { return (*this)[Role::Last] != 0; }

  std::array<std::uint64_t, 17> words{};
};

/// A field in hexadecimal, as "0x1f".
std::string hex_of(const Flit& flit, Role field);

/// The opposite. Throws InputError unless the number fits in `bits`.
void set_hex(Flit& flit, Role field, std::string_view text, unsigned bits);

}  // namespace weft
