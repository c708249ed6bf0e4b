#include "files/pictures/png.h"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace unclip::files {
namespace {

constexpr int zip_level = 3;

struct Encoder {
  Encoder() = default;
  Encoder(const Encoder&) = delete;
  Encoder& operator=(const Encoder&) = delete;
  ~Encoder() { png_destroy_write_struct(&png, &info); }

  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, const char* cause) { throw std::runtime_error(cause); },
      [](png_structp, const char*) {});
  png_infop info = png_create_info_struct(png);
};

void set_colour(const Encoder& encoder, const PictureLabel& label) {
  const auto& [png, info] = encoder;
  if (label.icc_profile.empty()) return png_set_sRGB_gAMA_and_cHRM(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_set_iCCP(png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
               reinterpret_cast<png_const_bytep>(label.icc_profile.data()), label.icc_profile.size());
  png_set_gAMA(png, info, 1 / label.gamma);
  const auto [rx, ry, gx, gy, bx, by, wx, wy] = label.chromaticities.value_or(colour_spaces[0].chromaticities);
  if (rx + ry < 1.001F) png_set_cHRM(png, info, wx, wy, rx, ry, gx, gy, bx, by);  // which cannot hold ACEScg's red
}

void set_text(const Encoder& encoder, std::string keyword, std::string text) {
  const bool is_ascii = std::ranges::all_of(text, [](unsigned char letter) { return letter < 128; });
  const png_text chunk = {
      is_ascii && !keyword.starts_with("XML:") ? PNG_TEXT_COMPRESSION_NONE : PNG_ITXT_COMPRESSION_NONE, keyword.data(),
      text.data()};
  if (!text.empty()) png_set_text(encoder.png, encoder.info, &chunk, 1);
}

}  // namespace

void write_png(std::ostream& stream, const Picture& picture, const PictureLabel& label) {
  const Encoder encoder;
  const auto& [png, info] = encoder;
  const auto write = [](png_structp from, png_bytep bytes, std::size_t size) {
    static_cast<std::ostream*>(png_get_io_ptr(from))
        ->write(reinterpret_cast<const char*>(bytes), static_cast<std::streamsize>(size));
  };
  png_set_write_fn(png, &stream, write, [](png_structp) {});
  png_set_compression_level(png, zip_level);
  png_set_IHDR(png, info, picture.width(), picture.height(), 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
  set_colour(encoder, label);
  png_set_pHYs(png, info, 10000, std::lround(10000 * label.pixel_aspect), PNG_RESOLUTION_UNKNOWN);
  std::string exif = label.exif;
  if (!exif.empty()) png_set_eXIf_1(png, info, exif.size(), reinterpret_cast<png_bytep>(exif.data()));
  for (const auto& [number, keyword] : {std::pair{tag::software, "Software"},
                                        {tag::artist, "Author"},
                                        {tag::copyright, "Copyright"},
                                        {tag::description, "Description"}})
    set_text(encoder, keyword, text_in(label.texts, number));
  set_text(encoder, "XML:com.adobe.xmp", label.xmp);
  png_write_info(png, info);
  for (int y = 0; y < picture.height(); ++y) png_write_row(png, picture(0, y).data());
  png_write_end(png, nullptr);
}

}  // namespace unclip::files
