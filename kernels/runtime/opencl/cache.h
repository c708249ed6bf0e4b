// Compiled kernels on disk, under $XDG_CACHE_HOME/unclip or ~/.cache/unclip. A `recipe` is everything that a binary
// depends on. The cache only saves time, so what goes wrong with it is no error.
#pragma once

#include <string>
#include <string_view>

namespace unclip::runtime {

/// Exactly what was stored for this recipe, or else nothing.
std::string load_binary(std::string_view recipe);

/// Other processes see all of it or none.
void store_binary(std::string_view recipe, std::string_view binary);

}  // namespace unclip::runtime
