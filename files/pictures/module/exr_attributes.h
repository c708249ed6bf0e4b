// A picture's label as the attributes of an EXR file. They have OpenEXR's standard names where there are such, and
// otherwise OpenImageIO's, which compositors know.
#pragma once

#include <ImfHeader.h>

#include "files/pictures/picture.h"

namespace unclip::files {

void add_attributes(Imf::Header& header, const PictureLabel& label);

/// The tags that the attributes of text stand for.
Metadata texts_of(const Imf::Header& header);

}  // namespace unclip::files
