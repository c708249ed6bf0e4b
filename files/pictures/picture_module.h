// The entries of the module that links OpenEXR and libtiff, which most runs do not need. They throw
// std::runtime_error with the cause alone. `format` is a suffix without its dot, such as "exr".
#pragma once

#include "files/pictures/picture.h"

namespace unclip::files {

/// Three floats for each pixel, in packed rows.
struct PixelsView {
  const void* data;
  int width, height;
};

extern "C" {
[[gnu::visibility("default")]] void unclip_write_picture(const std::filesystem::path& path, const std::string& format,
                                                         const PixelsView& pixels, const PictureLabel& label);
[[gnu::visibility("default")]] void unclip_read_picture(const std::filesystem::path& path, const std::string& format,
                                                        const std::function<float*(int width, int height)>& allocate,
                                                        LinearPicture& picture);
[[gnu::visibility("default")]] void unclip_read_identity(const std::filesystem::path& path, const std::string& format,
                                                         std::map<int, std::string>& texts);
}

}  // namespace unclip::files
