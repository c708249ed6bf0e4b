#include "files/decoder/preview.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
//
#include <jpeglib.h>

#include "files/colour.h"

namespace unclip::files {
namespace {

constexpr int quantile_count = 32;
constexpr int enough_side = 256;  // pixels, to which a preview is reduced; a smaller one often has black bars
constexpr int bar_code = 10;      // that no pixel of a black bar exceeds

/// Rows of red, green and blue in turn.
using Codes = std::vector<std::vector<std::uint8_t>>;

/// Of the JPEGs, one of a screen's size is best: viewers show that, and one of the full size takes long to decode. A
/// bitmap is the last resort, since it may be undeveloped.
bool unpack_preview(LibRaw& libraw) {
  constexpr int least_screen_width = 1000, most_screen_width = 2600;
  const libraw_thumbnail_list_t& list = libraw.imgdata.thumbs_list;
  std::multimap<std::pair<bool, int>, int> best_first;
  for (int i = 0; i < list.thumbcount; ++i) {
    const int width = list.thumblist[i].twidth;
    best_first.emplace(std::pair(width < least_screen_width || width > most_screen_width, width), i);
  }
  for (const auto& [rank, index] : best_first) {
    if (libraw.unpack_thumb_ex(index) == LIBRAW_SUCCESS && libraw.imgdata.thumbnail.tformat == LIBRAW_THUMBNAIL_JPEG)
      return true;
  }
  return !best_first.empty() && libraw.unpack_thumb_ex(best_first.begin()->second) == LIBRAW_SUCCESS;
}

Codes decode_reduced(const libraw_thumbnail_t& jpeg) {
  jpeg_decompress_struct decoder{};
  jpeg_error_mgr errors{};
  decoder.err = jpeg_std_error(&errors);
  errors.error_exit = [](j_common_ptr) { throw std::runtime_error("the preview is damaged"); };
  jpeg_create_decompress(&decoder);
  const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&decoder, jpeg_destroy_decompress);
  jpeg_mem_src(&decoder, reinterpret_cast<const unsigned char*>(jpeg.thumb), jpeg.tlength);
  jpeg_read_header(&decoder, TRUE);
  decoder.out_color_space = JCS_RGB;
  decoder.scale_denom = std::clamp(decoder.image_width / enough_side, 1U, 8U);
  jpeg_start_decompress(&decoder);
  Codes codes;
  while (decoder.output_scanline < decoder.output_height && errors.num_warnings == 0) {
    JSAMPLE* row = codes.emplace_back(3 * decoder.output_width).data();
    jpeg_read_scanlines(&decoder, &row, 1);
  }
  return errors.num_warnings == 0 ? codes : Codes();
}

Codes codes_of(const libraw_thumbnail_t& preview) {
  if (preview.tformat == LIBRAW_THUMBNAIL_JPEG) return decode_reduced(preview);
  if (preview.tformat != LIBRAW_THUMBNAIL_BITMAP || preview.tlength != 3U * preview.twidth * preview.theight) return {};
  const std::size_t row_bytes = std::size_t{3} * preview.twidth;
  Codes codes;
  for (std::size_t at = 0; at < preview.tlength; at += row_bytes)
    codes.emplace_back(preview.thumb + at, preview.thumb + at + row_bytes);
  return codes;
}

/// Without the bars by which a small preview is brought to the shape of 4:3.
std::vector<float> luminances_of(const Codes& codes) {
  std::array<float, 256> light{};
  for (int code = 0; code < 256; ++code) {
    const float value = static_cast<float>(code) / 255;
    light[code] = value < 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  }
  const std::size_t height = codes.size(), step = std::max<std::size_t>(height / enough_side, 1);
  const std::size_t bar = height < enough_side ? height / 7 : 0;
  std::vector<float> found;
  for (std::size_t y = 0; y < height; y += step) {
    const std::vector<std::uint8_t>& row = codes[y];
    if ((y < bar || y >= height - bar) && std::ranges::max(row) <= bar_code) continue;
    for (std::size_t x = 0; x < row.size(); x += 3 * step)
      found.push_back(transform(srgb_to_xyz, {light[row[x]], light[row[x + 1]], light[row[x + 2]]})[1]);
  }
  return found;
}

}  // namespace

std::vector<float> preview_tones(const Decoding& decoding) {
  if (!unpack_preview(decoding.libraw())) return {};
  std::vector<float> all = luminances_of(codes_of(decoding.data().thumbnail)), tones;
  std::ranges::sort(all);
  for (std::size_t i = 0; i < quantile_count && !all.empty(); ++i)
    tones.push_back(all[(2 * i + 1) * all.size() / 2 / quantile_count]);
  return tones;
}

}  // namespace unclip::files
