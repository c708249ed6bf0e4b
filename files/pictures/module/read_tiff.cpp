#include <half.h>
#include <tiffio.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>

#include "files/pictures/module/formats.h"

namespace unclip::files {
namespace {

/// An open file, with libtiff's first complaint about it.
class TiffFile {
 public:
  explicit TiffFile(const std::filesystem::path& path) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, keep_complaint, &complaint_);
    TIFFOpenOptionsSetWarningHandlerExtR(
        options, [](TIFF*, void*, const char*, const char*, va_list) { return 1; }, nullptr);
    tiff_.reset(TIFFOpenExt(path.c_str(), "rm", options));  // not mapped, or the file would count as our memory
    TIFFOpenOptionsFree(options);
    if (!tiff_) throw refusal::unreadable(complaint_.data());
  }

  TIFF* get() const { return tiff_.get(); }

  template <class Number = std::uint16_t>
  Number field(std::uint32_t number, Number otherwise = 0) const {
    TIFFGetField(get(), number, &otherwise);
    return otherwise;
  }

  void require(bool is_read) const {
    if (!is_read) throw refusal::damaged(complaint_.data());
  }

 private:
  using Complaint = std::array<char, 200>;

  static int keep_complaint(TIFF*, void* kept, const char*, const char* format, va_list arguments) {
    Complaint& complaint = *static_cast<Complaint*>(kept);
    if (complaint[0] == '\0') std::vsnprintf(complaint.data(), complaint.size(), format, arguments);
    return 1;
  }

  Complaint complaint_{};
  std::unique_ptr<TIFF, void (*)(TIFF*)> tiff_{nullptr, TIFFClose};
};

/// Reads a picture block by block. A block is a tile or a row, and holds one colour or all.
template <class Sample>
void read_blocks(const TiffFile& file, std::size_t width, std::size_t height, float* pixels) {
  const bool is_tiled = TIFFIsTiled(file.get()) != 0;
  const bool is_planar = file.field(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::size_t block_width = is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILEWIDTH) : width;
  const std::size_t block_height = is_tiled ? file.field<std::uint32_t>(TIFFTAG_TILELENGTH) : 1;
  const std::size_t samples = is_planar ? 1 : file.field(TIFFTAG_SAMPLESPERPIXEL), colours = is_planar ? 1 : 3;
  const tmsize_t bytes = is_tiled ? TIFFTileSize(file.get()) : TIFFScanlineSize(file.get());
  const std::unique_ptr<Sample, void (*)(void*)> block(static_cast<Sample*>(_TIFFmalloc(bytes)), _TIFFfree);
  if (!block) throw refusal::damaged("its tiles have an impossible size");

  const auto read_block = [&](std::uint32_t left, std::uint32_t top, std::uint16_t plane) {
    file.require(is_tiled ? TIFFReadTile(file.get(), block.get(), left, top, 0, plane) == bytes
                          : TIFFReadScanline(file.get(), block.get(), top, plane) == 1);
    for (std::size_t y = 0; y < std::min(block_height, height - top); ++y) {
      for (std::size_t x = 0; x < std::min(block_width, width - left); ++x) {
        std::copy_n(block.get() + (y * block_width + x) * samples, colours,
                    pixels + 3 * ((top + y) * width + left + x) + plane);
      }
    }
  };
  for (std::size_t plane = 0; plane < 3; plane += colours) {
    for (std::size_t top = 0; top < height; top += block_height) {
      for (std::size_t left = 0; left < width; left += block_width) read_block(left, top, plane);
    }
  }
}

}  // namespace

void read_float_tiff(const std::filesystem::path& path, const AllocatePixels& allocate, LinearPicture& picture) {
  const TiffFile file(path);
  const int samples = file.field(TIFFTAG_SAMPLESPERPIXEL), bits = file.field(TIFFTAG_BITSPERSAMPLE);
  const int photometric = file.field(TIFFTAG_PHOTOMETRIC);
  if (file.field(TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_IEEEFP) throw refusal::whole_numbers();
  if (samples < 3 || file.field<std::uint32_t>(TIFFTAG_IMAGEDEPTH) > 1 ||
      (photometric != PHOTOMETRIC_RGB && photometric != PHOTOMETRIC_MINISBLACK))
    throw refusal::not_flat_rgb();
  if (bits != 16 && bits != 32 && bits != 64) throw std::runtime_error("its floats have neither 16, 32 nor 64 bits");

  const auto side = [&](std::uint32_t number) {
    return static_cast<int>(std::min<std::uint32_t>(file.field<std::uint32_t>(number), INT32_MAX));
  };
  const int width = side(TIFFTAG_IMAGEWIDTH), height = side(TIFFTAG_IMAGELENGTH);
  const auto read = bits == 16 ? read_blocks<Imath::half> : bits == 32 ? read_blocks<float> : read_blocks<double>;
  read(file, width, height, allocate(width, height));

  std::uint32_t profile_bytes = 0;
  const char* profile = nullptr;
  if (TIFFGetField(file.get(), TIFFTAG_ICCPROFILE, &profile_bytes, &profile) == 1)
    picture.label.icc_profile.assign(profile, profile_bytes);
  picture.orientation = std::clamp<int>(file.field(TIFFTAG_ORIENTATION), 1, 8);
  picture.has_more = samples > 3 || TIFFLastDirectory(file.get()) == 0;
}

}  // namespace unclip::files
