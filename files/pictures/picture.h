#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>

#include "files/develop/colour_space.h"
#include "files/pending_file.h"
#include "files/tiff/tags.h"
#include "pipeline/plane.h"

namespace unclip::files {

/// Eight bits, ready for a display.
using Pixel = std::array<std::uint8_t, 3>;
using Picture = Plane<Pixel>;

/// Scene-linear.
using Light = Plane<Rgb>;

/// What a picture's file says besides its pixels.
struct PictureLabel {
  std::string exif;  ///< a TIFF file of tags alone
  std::string icc_profile;
  std::optional<Chromaticities> chromaticities;
  float pixel_aspect = 1;
  float gamma = 2.2F;  ///< that comes nearest to the profile's curve
  std::string xmp{};
  Tags texts{};  ///< those of the first directory in `exif`
};

// Except to write a PNG or a JPEG, these load OpenEXR and libtiff on their first call, through a module of its own.
// They throw std::runtime_error. A file appears whole or not at all, in the format of its suffix.

void write_picture(const Destination& destination, const Picture& picture, const PictureLabel& label = {},
                   const Picture& gain_map = {});
void write_picture(const Destination& destination, const Light& light, const PictureLabel& label);

/// The software, the camera's model and the time of the exposure. It is empty for a file that
/// cannot be read.
Tags read_picture_identity(const std::filesystem::path& path);

/// Loads that module now, for a caller that has to know its size.
void load_picture_formats();

/// The first three channels of an EXR or TIFF file of floats.
struct LinearPicture {
  Plane<float> values;  ///< three for each pixel
  PictureLabel label;
  int orientation = 1;
  bool has_more = false;  ///< channels or images, which are left out
};

/// `admit(width, height)` may refuse the size by throwing.
LinearPicture read_picture(const std::filesystem::path& path, const std::function<void(int, int)>& admit);

}  // namespace unclip::files
