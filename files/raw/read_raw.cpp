#include "files/raw/read_raw.h"

#include <libraw/libraw.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <numeric>
#include <stdexcept>

#include "files/decoder/libraw_metadata.h"
#include "files/raw/read_linear.h"
#include "files/raw/rehearsal.h"

namespace unclip {
namespace {

constexpr unsigned xtrans_filters = 9;          // LibRaw's `filters` for X-Trans
constexpr unsigned least_bayer_filters = 1000;  // lower values stand for patterns with a longer period
constexpr int most_values_per_byte = 16;        // twice what lossless JPEG makes of a blank frame

constexpr bool reads_floats = LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21);

void check(int status) {
  switch (status) {
    case LIBRAW_SUCCESS:
      return;
    case LIBRAW_FILE_UNSUPPORTED:
      throw std::runtime_error(std::string("damaged, or not a raw file that LibRaw ") + LibRaw::version() +
                               " knows (for a recent camera, see \"A newer LibRaw\" in the README)");
    case LIBRAW_TOO_BIG:
      throw std::runtime_error(too_large);
    case LIBRAW_DATA_ERROR:
      throw std::runtime_error("the file is damaged");
    case LIBRAW_IO_ERROR:
      throw std::runtime_error("the file is cut short, or is not a raw file");
    default:
      throw std::runtime_error(status > 0 ? std::strerror(status) : libraw_strerror(status));
  }
}

void require_known_kind(LibRaw& decoder) {
  const auto refuse = [](const std::string& kind) { throw std::runtime_error(kind + " are not read"); };
  const libraw_iparams_t& image = decoder.imgdata.idata;
  if (image.is_foveon) refuse("files from Foveon sensors");
  if (decoder.is_fuji_rotated()) refuse("files from SuperCCD sensors");
  if (image.colors == 1) refuse("monochrome files");
  if (image.colors != 3) refuse("files from four-colour sensors");
  if (decoder.is_floating_point() && !reads_floats) {
    throw std::runtime_error(std::string("a floating-point DNG, which LibRaw ") + LibRaw::version() +
                             " cannot read (see \"A newer LibRaw\" in the README)");
  }
  if (image.filters == 0) {
    if (image.dng_version != 0 || decoder.is_sraw()) return;
    throw std::runtime_error(
        "not a mosaic, a linear DNG or an sRAW, but a scan or the like, whose values may not be linear");
  }
  // A Bayer `filters` gives two rows in each of its four bytes.
  const bool is_bayer = image.filters >= least_bayer_filters && image.filters == (image.filters & 0xFF) * 0x01010101U;
  if (!is_bayer && image.filters != xtrans_filters) refuse("filter arrays other than Bayer and X-Trans");
}

/// So that a small file cannot claim much memory or time. Floats and lossy DNGs may be packed far more tightly.
void admit_size(LibRaw& decoder, const std::filesystem::path& path, const Admission& admit) {
  const libraw_data_t& data = decoder.imgdata;
  const Size size = {data.sizes.raw_width, data.sizes.raw_height, data.idata.filters == 0 ? 3 : 1,
                     decoder.is_floating_point() != 0};
  const int tightness = most_values_per_byte * (size.has_floats || size.channels > 1 ? 64 : 1);
  require_within_limits(size);
  if (size.values() / tightness > std::filesystem::file_size(path)) {
    throw std::runtime_error("the file is cut short: its header claims far more pixels than it can hold");
  }
  if (admit) admit(size);
}

Rectangle visible_area(const libraw_image_sizes_t& sizes) {
  const Rectangle area = {sizes.left_margin, sizes.top_margin,
                          std::min<int>(sizes.width, sizes.raw_width - sizes.left_margin),
                          std::min<int>(sizes.height, sizes.raw_height - sizes.top_margin)};
  if (std::min(area.width, area.height) < least_side) throw std::runtime_error("the header leaves no visible area");
  return area;
}

/// A mosaic's whole frame, or the visible area in full colour. `source` has `stride` values for each pixel.
template <class Value>
Plane<Value> copy_values(const Value* source, int stride, const libraw_image_sizes_t& sizes) {
  const Rectangle area = stride == 1 ? Rectangle{0, 0, sizes.raw_width, sizes.raw_height} : visible_area(sizes);
  const int channels = std::min(stride, 3);
  auto values = Plane<Value>::uninitialised(area.width * channels, area.height);
  for (int y = 0; y < area.height; ++y) {
    const Value* row = source + (area.y + y) * (sizes.raw_pitch / sizeof(Value)) + area.x * stride;
    if (stride == channels) std::copy_n(row, values.width(), &values(0, y));
    for (int x = 0; stride != channels && x < area.width; ++x)
      std::copy_n(row + x * stride, channels, &values(x * channels, y));
  }
  return values;
}

template <class Value>
Plane<Value> copy_values(const Value* mosaic, const Value (*three)[3], const Value (*four)[4],
                         const libraw_image_sizes_t& sizes) {
  if (mosaic != nullptr) return copy_values(mosaic, 1, sizes);
  if (three != nullptr) return copy_values(*three, 3, sizes);
  return four != nullptr ? copy_values(*four, 4, sizes) : Plane<Value>();
}

Plane<std::uint8_t> filter_array(LibRaw& decoder) {
  if (decoder.imgdata.idata.filters == 0) return full_colour_filter();
  const int period = decoder.imgdata.idata.filters == xtrans_filters ? 6 : 2;
  Plane<std::uint8_t> filter(period, period);
  for (int y = 0; y < period; ++y) {
    for (int x = 0; x < period; ++x)
      filter(x, y) = decoder.COLOR(y, x) == 3 ? 1 : decoder.COLOR(y, x);  // 3 is green too
  }
  for (const int colour : {0, 1, 2}) {
    if (std::ranges::count(filter.values(), colour) == 0) throw std::runtime_error("the filter array lacks a colour");
  }
  return filter;
}

/// LibRaw keeps black in three parts: one for the frame, one for each colour, and a pattern.
Plane<int> black_pattern(LibRaw& decoder, const Raw& raw) {
  const libraw_colordata_t& levels = decoder.imgdata.color;
  const int rows = levels.cblack[4], columns = levels.cblack[5];
  const bool has_pattern = rows > 0 && columns > 0;
  Plane<int> black(std::lcm(has_pattern ? columns * raw.channels : 1, raw.filter.width()),
                   std::lcm(has_pattern ? rows : 1, raw.filter.height()));
  for (int y = 0; y < black.height(); ++y) {
    for (int x = 0; x < black.width(); ++x) {
      black(x, y) = levels.black + levels.cblack[raw.channels == 1 ? decoder.COLOR(y, x) : x % 3];
      if (has_pattern) black(x, y) += levels.cblack[6 + y % rows * columns + x / raw.channels % columns];
    }
  }
  return black;
}

std::unique_ptr<LibRaw> make_decoder() {
  auto decoder = std::make_unique<LibRaw>();  // too large for the stack
  // The default handler prints. The errors are counted all the same.
  decoder->set_dataerror_handler([](void*, const char*, auto) {}, nullptr);
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
  decoder->imgdata.rawparams.options &= ~LIBRAW_RAWOPTIONS_CONVERTFLOAT_TO_INT;
  decoder->imgdata.rawparams.max_raw_memory_mb = most_pixels * 4 * sizeof(float) >> 20;
#else
  decoder->imgdata.params.max_raw_memory_mb = most_pixels * 4 * sizeof(float) >> 20;
#endif
  return decoder;
}

/// Some damaged headers crash LibRaw, which would end the whole batch.
int open_safely(LibRaw& decoder, const std::filesystem::path& path) {
  return survives([&] { decoder.open_file(path.c_str()); }) ? decoder.open_file(path.c_str()) : LIBRAW_DATA_ERROR;
}

}  // namespace

Raw read_raw(const std::filesystem::path& path, const Admission& admit) {
  require_readable(path);
  const std::unique_ptr<LibRaw> decoder = make_decoder();
  MetadataReader metadata(*decoder);
  const int opened = open_safely(*decoder, path);
  require_within_limits(metadata.largest_claim());  // LibRaw would call such a file unknown
  check(opened);
  require_known_kind(*decoder);
  admit_size(*decoder, path, admit);
  check(decoder->unpack());
  if (decoder->error_count() > 0) throw std::runtime_error("the image data are damaged");

  const libraw_data_t& data = decoder->imgdata;
  const libraw_rawdata_t& values = data.rawdata;
  Raw raw;
  raw.channels = data.idata.filters == 0 ? 3 : 1;
  raw.counts = copy_values(values.raw_image, values.color3_image, values.color4_image, data.sizes);
  raw.exact = copy_values(values.float_image, values.float3_image, values.float4_image, data.sizes);
  raw.visible = visible_area(data.sizes);
  if (raw.channels > 1) raw.visible = {0, 0, raw.channels * raw.visible.width, raw.visible.height};
  if (std::max(raw.counts.width(), raw.exact.width()) !=
      (raw.channels == 1 ? data.sizes.raw_width : raw.visible.width)) {
    throw std::runtime_error("the image data are not of the kind that the header names");
  }
  raw.filter = filter_array(*decoder);
  raw.black = black_pattern(*decoder, raw);
  const unsigned white = raw.has_floats() ? data.color.dng_levels.dng_whitelevel[0] : data.color.maximum;
  raw.white = static_cast<int>(std::clamp<unsigned>(white, 1, UINT16_MAX));
  const auto [lowest_black, highest_black] = std::ranges::minmax(raw.black.values());
  if (lowest_black < 0 || highest_black >= raw.white)
    throw std::runtime_error("the black level is not below the white");
  if (raw.has_floats()) count_floats(raw);
  metadata.describe(raw);
  return raw;
}

std::string software_of(const std::filesystem::path& path) {
  const std::unique_ptr<LibRaw> decoder = make_decoder();
  return open_safely(*decoder, path) == LIBRAW_SUCCESS ? decoder->imgdata.idata.software : "";
}

}  // namespace unclip
