#include "files/dng/tiles.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "files/dng/lossless_jpeg.h"
#include "kernels/runtime/cpu/parallel.h"

namespace unclip::files {
namespace {

constexpr int usual_side = 256;        // pixels
constexpr int tiles_for_a_thread = 8;  // between two writes

struct TileSize {
  int width, height;  ///< in pixels, and multiples of 16
};

/// LibRaw cannot read a tile that is wider or taller than the frame, or just half as wide.
TileSize tile_size_of(const Raw& raw) {
  const auto within = [](int side) { return std::clamp(side / 16 * 16, 16, usual_side); };
  const int width = raw.counts.width() / raw.channels;
  return {width == 2 * usual_side ? usual_side / 2 : within(width), within(raw.counts.height())};
}

/// The mosaic where it reaches, around it the margins, and beyond the frame zeros.
Plane<float> tile_at(const Raw& raw, const Mosaic& mosaic, int left, int top) {
  const TileSize size = tile_size_of(raw);
  Plane<float> tile(size.width * raw.channels, size.height);
  const auto paste = [&](const Plane<float>& plane, int x, int y) {
    const int first = std::max(left, x), width = std::min(left + tile.width(), x + plane.width()) - first;
    for (int row = std::max(top, y); width > 0 && row < std::min(top + size.height, y + plane.height()); ++row) {
      std::copy_n(&plane(first - x, row - y), width, &tile(first - left, row - top));
    }
  };
  const Rectangle area = {left, top, std::min(tile.width(), raw.counts.width() - left),
                          std::min(size.height, raw.counts.height() - top)};
  if (!raw.visible.contains(area)) paste(subtract_black(raw, area), left, top);
  paste(mosaic, raw.visible.x, raw.visible.y);
  return tile;
}

/// A mosaic's rows count as two components, so that on Bayer each photosite is predicted by one of its colour.
std::string encode_integers(const Plane<float>& tile, int left, int top, const Raw& raw, const Scale& scale) {
  const auto [black, shares] = stored_levels(raw, scale);
  std::vector<float> blacks(tile.width()), gains(tile.width());
  for (int x = 0; x < tile.width(); ++x) gains[x] = scale.gain * shares[x % 3];
  auto counts = Plane<std::uint16_t>::uninitialised(tile.width(), tile.height());
  for (int y = 0; y < tile.height(); ++y) {
    black.fill_row(left - raw.visible.x, top + y - raw.visible.y, blacks);
    for (int x = 0; x < tile.width(); ++x) {
      const float rounded_up = blacks[x] + gains[x] * tile(x, y) + 0.5F;
      counts(x, y) = static_cast<std::uint16_t>(std::min(std::max(0.0F, rounded_up), 65535.0F));
    }
  }
  return encode_lossless_jpeg(counts, std::max(raw.channels, 2));
}

/// The floating-point predictor: a row becomes its floats' first bytes, then their second, and so on, as differences.
std::string encode_floats(const Plane<float>& tile, int channels, const Scale& scale) {
  const int width = tile.width();
  std::string bytes(tile.values().size_bytes(), '\0');
  for (int y = 0; y < tile.height(); ++y) {
    char* const row = &bytes[sizeof(float) * width * y];
    for (int x = 0; x < width; ++x) {
      const auto bits = std::bit_cast<std::uint32_t>(scale.gain * tile(x, y));
      for (int i = 0; i < 4; ++i) row[i * width + x] = static_cast<char>(bits >> (24 - 8 * i));
    }
    for (int i = 4 * width - 1; i >= channels; --i) row[i] = static_cast<char>(row[i] - row[i - channels]);
  }
  return deflated(bytes);
}

}  // namespace

StoredLevels stored_levels(const Raw& raw, const Scale& scale) {
  if (scale.depth == Depth::float_32) return {Black(), {1, 1, 1}};
  if (scale.gain == 1) return {raw.black, raw.white_shares};
  return {Black(std::round(UINT16_MAX - scale.gain * scale.span)), {1, 1, 1}};
}

Tags append_tiles(TiffStream& tiff, const Raw& raw, const Mosaic& mosaic, const Scale& scale, int threads) {
  constexpr double jpeg = 7, deflate = 8, ieee_floats = 3, floating_point_predictor = 3;
  const bool is_float = scale.depth == Depth::float_32;
  const int width = raw.counts.width() / raw.channels, height = raw.counts.height();
  const TileSize size = tile_size_of(raw);
  const int across = (width + size.width - 1) / size.width, count = across * ((height + size.height - 1) / size.height);

  std::vector<double> offsets, sizes;
  for (int done = 0; done < count; done = static_cast<int>(offsets.size())) {
    std::vector<std::string> encoded(std::min(count - done, threads * tiles_for_a_thread));
    parallel_for(threads, static_cast<int>(encoded.size()), 1, [&](int first, int last, int) {
      for (int i = done + first; i < done + last; ++i) {
        const int left = i % across * size.width * raw.channels, top = i / across * size.height;
        const Plane<float> tile = tile_at(raw, mosaic, left, top);
        encoded[i - done] =
            is_float ? encode_floats(tile, raw.channels, scale) : encode_integers(tile, left, top, raw, scale);
      }
    });
    for (const std::string& bytes : encoded) {
      offsets.push_back(tiff.append(bytes));
      sizes.push_back(static_cast<double>(bytes.size()));
    }
  }

  const auto for_each_channel = [&](double value) { return Tag::of(Tag::uint16, std::vector(raw.channels, value)); };
  Tags tags = {{tag::width, Tag::of(Tag::uint32, {1.0 * width})},
               {tag::height, Tag::of(Tag::uint32, {1.0 * height})},
               {tag::samples_per_pixel, Tag::of(Tag::uint16, {1.0 * raw.channels})},
               {tag::bits_per_sample, for_each_channel(is_float ? 32 : 16)},
               {tag::planar_configuration, Tag::of(Tag::uint16, {1})},
               {tag::compression, Tag::of(Tag::uint16, {is_float ? deflate : jpeg})},
               {tag::tile_width, Tag::of(Tag::uint32, {1.0 * size.width})},
               {tag::tile_height, Tag::of(Tag::uint32, {1.0 * size.height})},
               {tag::tile_offsets, Tag::of(Tag::uint32, offsets)},
               {tag::tile_bytes, Tag::of(Tag::uint32, sizes)}};
  if (is_float) {
    tags[tag::sample_format] = for_each_channel(ieee_floats);
    tags[tag::predictor] = Tag::of(Tag::uint16, {floating_point_predictor});
  }
  return tags;
}

}  // namespace unclip::files
