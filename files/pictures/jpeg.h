#pragma once

#include <ostream>
#include <string>

#include "files/pictures/picture.h"

namespace unclip::files {

/// A small one without metadata, for a picture that lies inside another file.
std::string encode_jpeg(const Picture& picture);

/// A file of the best quality that is worth its size. With a gain map that is not empty, it is an Ultra HDR file.
/// Throws std::runtime_error.
void write_jpeg(std::ostream& stream, const Picture& picture, const Picture& gain_map, const PictureLabel& label);

}  // namespace unclip::files
