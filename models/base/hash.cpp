#include "weft/base/hash.h"

#include <boost/uuid/name_generator_sha1.hpp>
#include <boost/uuid/uuid_io.hpp>

namespace weft {

std::string hash_of(const std::vector<std::string>& texts) {
  boost::uuids::uuid hash{};
  for (const std::string& text : texts) hash = boost::uuids::name_generator_sha1{hash}(text);
  return to_string(hash);
}

}  // namespace weft
