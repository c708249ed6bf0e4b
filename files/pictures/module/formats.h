// EXR and TIFF files of floats, for the entries of picture_module.h. These throw with the cause alone.
#pragma once

#include <stdexcept>

#include "files/pictures/picture_module.h"

namespace unclip::files {

/// Gives room for three floats a pixel, or refuses the size by throwing.
using AllocatePixels = std::function<float*(int width, int height)>;

void write_exr(const std::filesystem::path& path, const PixelsView& pixels, const PictureLabel& label);
void read_exr(const std::filesystem::path& path, const AllocatePixels& allocate, LinearPicture& picture);
/// The tags that its attributes of text stand for. It is empty for a file that cannot be read.
Metadata read_exr_exif(const std::filesystem::path& path);

void write_float_tiff(const std::filesystem::path& path, const PixelsView& pixels, const PictureLabel& label);
void read_float_tiff(const std::filesystem::path& path, const AllocatePixels& allocate, LinearPicture& picture);

/// The ways in which a file of either format is refused.
namespace refusal {

inline std::runtime_error unreadable(const std::string& cause) {
  return std::runtime_error("damaged, or not what its suffix says: " + cause);
}
inline std::runtime_error damaged(const std::string& cause) {
  return std::runtime_error("the image data are damaged: " + cause);
}
inline std::runtime_error whole_numbers() {
  return std::runtime_error("it holds whole numbers, which are seldom linear; only floating-point TIFF is read");
}
inline std::runtime_error not_flat_rgb() {
  return std::runtime_error("it is not a flat picture in red, green and blue");
}

}  // namespace refusal
}  // namespace unclip::files
