// Checks of what a host passes. All throw std::invalid_argument.
#pragma once

#include <sstream>
#include <stdexcept>
#include <string>

namespace unclip::plugin {

inline void require(bool condition, const std::string& complaint) {
  if (!condition) throw std::invalid_argument(complaint);
}

inline void require_between(const char* name, float value, float least, float most) {
  if (value >= least && value <= most) return;
  throw std::invalid_argument((std::ostringstream() << name << " must lie between " << least << " and " << most).str());
}

template <class T>
T& required(T* pointer, std::string_view name) {
  require(pointer != nullptr, std::string(name) + " is NULL");
  return *pointer;
}

/// For the structs that begin with their size.
template <class Struct>
Struct& sized(Struct* pointer, std::string_view name) {
  require(required(pointer, name).size == sizeof(Struct),
          std::string(name) + "->size is not that of its struct in this version of the library");
  return *pointer;
}

/// The defaults for NULL.
template <class Options>
Options or_defaults(const Options* options) {
  return options ? sized(options, "options") : Options{};
}

}  // namespace unclip::plugin
