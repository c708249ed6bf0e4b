#pragma once

#include <filesystem>

namespace unclip::files {

/// A file that an installed editor has among its data, such as "darktable/rawspeed/cameras.xml"; empty when none has.
std::filesystem::path find_editors_file(const std::filesystem::path& name);

/// Where the user's editors keep their settings, each in a folder of its own.
std::filesystem::path settings_home();

}  // namespace unclip::files
