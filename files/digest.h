#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace unclip::files {

/// XXH128, as the 32 hexadecimal digits that `xxh128sum` prints. It tells contents apart, and is no defence against
/// forgery.
std::string digest_of(std::string_view bytes);

/// Throws std::runtime_error with the cause.
std::string digest_of_file(const std::filesystem::path& path);

}  // namespace unclip::files
