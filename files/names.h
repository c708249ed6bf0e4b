#pragma once

#include <filesystem>
#include <string>

namespace unclip::files {

/// Of ASCII letters.
std::string lower_case(std::string text);

/// The suffix in lower case, with its dot.
std::string lower_suffix(const std::filesystem::path& path);

/// As are macOS's `._` files, and the folders in which it keeps a card's rubbish.
bool is_hidden(const std::filesystem::path& path);

/// Whether a file in a folder is to be taken for a camera's. A hidden one is not.
bool has_raw_name(const std::filesystem::path& path);

/// EXR or TIFF.
bool has_linear_name(const std::filesystem::path& path);

}  // namespace unclip::files
