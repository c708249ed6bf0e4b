#pragma once

#include <string>

#include "files/pictures/picture.h"

namespace unclip::files {

/// For the pictures that lie inside other files, which should not cost the loading of OpenImageIO.
std::string encode_jpeg(const Picture& picture);

}  // namespace unclip::files
