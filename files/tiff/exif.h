#pragma once

#include <istream>

#include "files/tiff/tags.h"

namespace unclip::files {

/// The first directory of a TIFF file or an EXIF block, and the EXIF and GPS directories under it. Tags that are
/// damaged or longer than an EXIF block are left out.
Metadata read_exif(std::istream& tiff);
Metadata read_exif(const std::string& block);

/// The EXIF of a JPEG file.
Metadata read_jpeg_exif(std::istream& file);

/// The EXIF of a PNG file, with what its text chunks say of the software, the camera's model and the exposure's time.
Metadata read_png_exif(std::istream& file);

}  // namespace unclip::files
