#include "tests/files/stored_image.h"

#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <stdexcept>

#include "files/raw/read_raw.h"

namespace unclip {

using namespace files;

namespace {

void read_integer_rows(TIFF* tiff, Plane<float>& values) {
  std::vector<std::uint16_t> row(values.width());
  for (int y = 0; y < values.height(); ++y) {
    if (TIFFReadScanline(tiff, row.data(), y) < 0) throw std::runtime_error("cannot read a row");
    std::ranges::copy(row, values.row(y).begin());
  }
}

void read_float_tiles(TIFF* tiff, Plane<float>& values) {
  int side = 0, rows = 0;
  TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &side);
  TIFFGetField(tiff, TIFFTAG_TILELENGTH, &rows);
  Plane<float> tile(side, rows);
  for (int top = 0; top < values.height(); top += rows) {
    for (int left = 0; left < values.width(); left += side) {
      if (TIFFReadTile(tiff, tile.values().data(), left, top, 0, 0) < 0) throw std::runtime_error("cannot read a tile");
      for (int y = top; y < std::min(top + rows, values.height()); ++y) {
        std::copy_n(&tile(0, y - top), std::min(side, values.width() - left), &values(left, y));
      }
    }
  }
}

template <typename T>
float first_of(TIFF* tiff, int tag) {
  std::uint16_t count = 0;
  const T* list = nullptr;
  return TIFFGetField(tiff, tag, &count, &list) == 1 ? static_cast<float>(*list) : 0;
}

}  // namespace

float StoredImage::exposed(int x, int y) const {
  return (values(x, y) - black) / (white - black) * std::exp2(baseline_exposure);
}

StoredImage read_stored(const std::filesystem::path& path) {
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(path.c_str(), "r"), TIFFClose);
  if (!tiff) throw std::runtime_error("cannot open " + path.string());
  StoredImage image;
  TIFFGetField(tiff.get(), TIFFTAG_BASELINEEXPOSURE, &image.baseline_exposure);
  std::uint16_t subdirectories = 0, compression = 0;
  const std::uint64_t* offsets = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_SUBIFD, &subdirectories, &offsets) == 1)
    TIFFSetSubDirectory(tiff.get(), *offsets);

  int width = 0, height = 0;
  TIFFGetField(tiff.get(), TIFFTAG_IMAGEWIDTH, &width);
  TIFFGetField(tiff.get(), TIFFTAG_IMAGELENGTH, &height);
  TIFFGetField(tiff.get(), TIFFTAG_COMPRESSION, &compression);
  image.values = Plane<float>(width, height);
  image.black = first_of<float>(tiff.get(), TIFFTAG_BLACKLEVEL);
  image.white = first_of<std::uint32_t>(tiff.get(), TIFFTAG_WHITELEVEL);
  if (compression == COMPRESSION_JPEG) {
    std::ranges::copy(read_raw(path).counts.values(), image.values.values().begin());
  } else {
    (TIFFIsTiled(tiff.get()) != 0 ? read_float_tiles : read_integer_rows)(tiff.get(), image.values);
  }
  return image;
}

}  // namespace unclip
