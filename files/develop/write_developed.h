#pragma once

#include <filesystem>

#include "files/pictures/picture.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// The metadata of a picture of `raw` that is upright.
PictureLabel label_of(const Raw& raw);

/// Develops `mosaic`, whose gain maps have been applied, and writes it with the metadata that the format can hold. By
/// the suffix: EXR and TIFF as scene-linear floats, or PNG and JPEG through the tone curve. Throws as `write_picture`
/// does.
void write_developed(const Destination& destination, const Raw& raw, const Mosaic& mosaic, const ColourSpace& space,
                     float exposure, int threads);

}  // namespace unclip::files
