// Laid out by TiffStream and not by libtiff, so that the EXIF and GPS tags are carried over as they are.
#include <libdeflate.h>

#include <bit>
#include <cstring>
#include <fstream>
#include <memory>

#include "files/pictures/module/formats.h"
#include "files/tiff/exif.h"
#include "files/tiff/stream.h"

namespace unclip::files {
namespace {

constexpr int strip_rows = 32, deflate_level = 3;
constexpr int deflate_compression = 8, rgb_image = 2, float_predictor = 3, float_samples = 3;
constexpr int x_resolution_tag = 282, y_resolution_tag = 283, resolution_unit_tag = 296, icc_profile_tag = 34675;

/// Adobe's predictor for floats: a row's bytes, the most significant first, each less that of the pixel before it.
void append_predicted(std::string& bytes, std::span<const float> row) {
  const std::size_t start = bytes.size();
  bytes.resize(start + row.size_bytes());
  char* next = bytes.data() + start;
  for (const int shift : {24, 16, 8, 0}) {
    for (const float value : row) *next++ = static_cast<char>(std::bit_cast<std::uint32_t>(value) >> shift);
  }
  for (std::size_t i = bytes.size() - 1; i >= start + 3; --i) bytes[i] = static_cast<char>(bytes[i] - bytes[i - 3]);
}

std::string packed_strip(const PixelsView& pixels, int top) {
  const std::size_t row_values = 3 * pixels.width;
  std::string bytes;
  for (int y = top; y < std::min(top + strip_rows, pixels.height); ++y)
    append_predicted(bytes, {static_cast<const float*>(pixels.data) + y * row_values, row_values});
  const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
      libdeflate_alloc_compressor(deflate_level), libdeflate_free_compressor);
  if (!compressor) throw std::bad_alloc();
  std::string packed(libdeflate_zlib_compress_bound(compressor.get(), bytes.size()), '\0');
  packed.resize(libdeflate_zlib_compress(compressor.get(), bytes.data(), bytes.size(), packed.data(), packed.size()));
  return packed;
}

}  // namespace

void write_float_tiff(const std::filesystem::path& path, const PixelsView& pixels, const PictureLabel& label) {
  std::ofstream file(path, std::ios::binary);
  const auto require_written = [&] {
    if (!file.flush()) throw std::runtime_error(std::strerror(errno));
  };
  TiffStream tiff(file);
  std::vector<double> offsets, sizes;
  for (int top = 0; top < pixels.height; top += strip_rows) {
    const std::string strip = packed_strip(pixels, top);
    offsets.push_back(tiff.append(strip));
    sizes.push_back(static_cast<double>(strip.size()));
    require_written();
  }
  const auto code = [](double value) { return Tag::of(Tag::uint16, {value}); };
  Tags image = {{tag::width, Tag::of(Tag::uint32, {1.0 * pixels.width})},
                {tag::height, Tag::of(Tag::uint32, {1.0 * pixels.height})},
                {tag::samples_per_pixel, code(3)},
                {tag::bits_per_sample, Tag::of(Tag::uint16, {32, 32, 32})},
                {tag::sample_format, Tag::of(Tag::uint16, {float_samples, float_samples, float_samples})},
                {tag::photometric, code(rgb_image)},
                {tag::planar_configuration, code(1)},
                {tag::compression, code(deflate_compression)},
                {tag::predictor, code(float_predictor)},
                {tag::rows_per_strip, code(strip_rows)},
                {tag::strip_offsets, Tag::of(Tag::uint32, offsets)},
                {tag::strip_bytes, Tag::of(Tag::uint32, sizes)},
                {x_resolution_tag, Tag::of(Tag::rational, {72})},
                {y_resolution_tag, Tag::of(Tag::rational, {72.0 * label.pixel_aspect})},
                {resolution_unit_tag, code(2)}};  // to the inch
  if (!label.icc_profile.empty()) image[icc_profile_tag] = {Tag::undefined, label.icc_profile};
  if (!label.xmp.empty()) image[tag::xmp] = {Tag::uint8, label.xmp};
  tiff.finish(image, read_exif(label.exif));
  require_written();
}

}  // namespace unclip::files
