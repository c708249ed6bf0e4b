#pragma once

#include <filesystem>

#include "files/finish/finish.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// The metadata of a picture of `raw` that is upright.
PictureLabel label_of(const Raw& raw);

// Both write the metadata that the format can hold, and throw as `write_picture` does.

/// EXR or TIFF, by the suffix.
void write_developed(const Destination& destination, const Raw& raw, const Light& light, const ColourSpace& space);

/// PNG or JPEG, by the suffix. Only the latter holds a gain map.
void write_developed(const Destination& destination, const Raw& raw, const Finished& finished,
                     const ColourSpace& space);

}  // namespace unclip::files
