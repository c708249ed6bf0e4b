#include "files/decoder/refusals.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

namespace unclip::files {
namespace {

constexpr unsigned least_bayer_filters = 1000;  // lower values of LibRaw's `filters` stand for longer periods
constexpr int most_values_per_byte = 16;        // twice what lossless JPEG makes of a blank frame

[[noreturn]] void refuse(const std::string& cause) { throw std::runtime_error(cause); }

void refuse_dng_storage(const Tags& image) {
  constexpr int vc5 = 9, jpeg_xl = 52546, separate_planes = 2;
  const double compression = number_in(image, tag::compression, 1);
  if (compression == vc5) refuse("GoPro's GPR compression is not read: convert the file to DNG with gpr_tools");
  if (compression == jpeg_xl)
    refuse("JPEG XL compression is not read: convert the file to DNG 1.4 with Adobe DNG Converter");
  if (number_in(image, tag::samples_per_pixel, 1) > 1 &&
      number_in(image, tag::planar_configuration, 1) == separate_planes)
    refuse("a DNG that keeps each colour in a plane of its own is not read");
  if (number_in(image, tag::row_interleave, 1) > 1 || number_in(image, tag::column_interleave, 1) > 1)
    refuse("a DNG with interleaved rows or columns is not read");
  if (number_in(image, tag::filter_layout, 1) != 1) refuse("files from SuperCCD sensors are not read");
}

void refuse_sensor(LibRaw& libraw) {
  const libraw_iparams_t& image = libraw.imgdata.idata;
  if (image.is_foveon != 0) refuse("files from Foveon sensors are not read");
  if (libraw.is_fuji_rotated() != 0) refuse("files from SuperCCD sensors are not read");
  if (image.colors == 1) refuse("monochrome files are not read");
  if (image.colors != 3) refuse("files from four-colour sensors are not read");
  if (libraw.is_coolscan_nef() != 0) refuse("not a mosaic but a scan, whose values may not be linear");
  // A Bayer `filters` gives two rows in each of its four bytes.
  const bool is_bayer = image.filters >= least_bayer_filters && image.filters == (image.filters & 0xFF) * 0x01010101U;
  if (!is_bayer && image.filters != LIBRAW_XTRANS && image.filters != 0)
    refuse("filter arrays other than Bayer and X-Trans are not read");
}

}  // namespace

void refuse_by_tags(const TagListener& tags) {
  for (const auto& [index, image] : tags.images()) {
    const Size size(static_cast<std::size_t>(std::clamp(number_in(image, tag::width, 0), 0.0, 1e9)),
                    static_cast<std::size_t>(std::clamp(number_in(image, tag::height, 0), 0.0, 1e9)));
    require_within_limits(size);
    if (!is_raw_image(image) || !tags.image(0).contains(tag::dng_version)) continue;
    refuse_dng_storage(image);
    if (size.pixels() > 0 && std::min(size.width, size.height) < least_side) {
      refuse(fmt::format("the frame is too small: it measures {} x {}, and a raw file needs {} pixels a side",
                         size.width, size.height, least_side));
    }
  }
}

void refuse_by_status(int status) {
  switch (status) {
    case LIBRAW_SUCCESS:
      return;
    case LIBRAW_FILE_UNSUPPORTED:
      refuse(fmt::format("damaged, or not a raw file that LibRaw {} knows", LibRaw::version()));
    case LIBRAW_TOO_BIG:
      refuse(too_large);
    case LIBRAW_DATA_ERROR:
      refuse("the file is damaged");
    case LIBRAW_IO_ERROR:
      refuse("the file is cut short, or is not a raw file");
    default:
      refuse(status > 0 ? std::strerror(status) : libraw_strerror(status));
  }
}

void refuse_by_kind(const Decoding& decoding) {
  libraw_decoder_info_t decoder{};
  decoding.libraw().get_decoder_info(&decoder);
  if ((decoder.decoder_flags & LIBRAW_DECODER_UNSUPPORTED_FORMAT) != 0)
    refuse("its compression, such as Nikon's High Efficiency, is not read: convert the file to DNG first");
  refuse_sensor(decoding.libraw());

  const Rectangle visible = decoding.visible_area();
  if (std::min(visible.width, visible.height) < least_side) refuse("the header leaves no visible area");
  // So that a small file cannot claim much memory or time. Floats and lossy DNGs may be packed far more tightly.
  const Size size = decoding.size();
  require_within_limits(size);
  const int tightness = most_values_per_byte * (size.has_floats || size.channels > 1 ? 64 : 1);
  if (size.values() / tightness > decoding.file().size())
    refuse("the file is cut short: its header claims far more pixels than it can hold");
}

}  // namespace unclip::files
