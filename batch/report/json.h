#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace unclip::batch {

using Json = nlohmann::ordered_json;

inline std::string one_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace);  // a name need not be UTF-8
}

}  // namespace unclip::batch
