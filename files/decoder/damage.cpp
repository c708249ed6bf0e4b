#include "files/decoder/damage.h"

#include <fmt/format.h>

#include <algorithm>

namespace unclip::files {
namespace {

constexpr int least_unwritten_run = 8;           // photosites; a shorter run may be readings of a 16-bit sensor
constexpr int least_zero_run = 1024;             // values; noise would break a run of true darkness
constexpr std::size_t least_zero_bytes = 16384;  // in compressed data
constexpr std::size_t marker_slack = 16;         // bytes that a decoder may read ahead, or leave unread
constexpr std::string_view jpeg_start = "\xFF\xD8", jpeg_end = "\xFF\xD9";

/// Calls `visit(first, last)` for each run of at least `least` values that equal `value`.
template <class Value>
void for_each_run_of(std::span<Value> values, std::remove_const_t<Value> value, int least, auto visit) {
  for (auto first = values.begin(); (first = std::search_n(first, values.end(), least, value)) != values.end();) {
    const auto last = std::find_if(first, values.end(), [&](Value other) { return other != value; });
    visit(first, last);
    first = last;
  }
}

bool has_zeros(const auto& values, std::size_t in_a_row) {
  return std::search_n(values.begin(), values.end(), in_a_row, 0) != values.end();
}

std::span<std::uint16_t> mosaic_row(const Decoding& decoding, int y) {
  const libraw_data_t& data = decoding.data();
  return {data.rawdata.raw_image + y * (data.sizes.raw_pitch / sizeof(std::uint16_t)), data.sizes.raw_width};
}

/// Returns how many of them are visible. Many formats leave their margins unwritten.
std::int64_t clear_unwritten(const Decoding& decoding) {
  const Rectangle visible = decoding.visible_area();
  const int least = decoding.data().color.maximum < Decoding::unwritten / 2 ? 2 : least_unwritten_run;
  std::int64_t count = 0;
  for (int y = 0; y < decoding.data().sizes.raw_height; ++y) {
    const std::span row = mosaic_row(decoding, y);
    for_each_run_of(row, Decoding::unwritten, least, [&](auto first, auto last) {
      std::fill(first, last, 0);
      if (y < visible.y || y >= visible.y + visible.height) return;
      const auto left = row.begin() + visible.x, right = left + visible.width;
      count += std::clamp(last, left, right) - std::clamp(first, left, right);
    });
  }
  return count;
}

int rows_with_zeros(const Decoding& decoding) {
  const Rectangle visible = decoding.visible_area();
  const libraw_data_t& data = decoding.data();
  const int stride = data.rawdata.raw_image != nullptr ? 1 : 4;
  const auto* const values = stride == 1 ? data.rawdata.raw_image : &data.rawdata.color4_image[0][0];
  int rows = 0;
  for (int y = visible.y; y < visible.y + visible.height; ++y) {
    const std::span row(values + y * (data.sizes.raw_pitch / sizeof *values) + visible.x * stride,
                        visible.width * stride);
    rows += has_zeros(row, stride * std::min(visible.width, least_zero_run));
  }
  return rows;
}

/// The tiles or the strips of a DNG's raw image.
std::vector<std::string_view> pieces_of(const Decoding& decoding) {
  const Tags& image = decoding.raw_directory();
  const bool is_tiled = image.contains(tag::tile_offsets);
  const std::vector<double> offsets = numbers_in(image, is_tiled ? tag::tile_offsets : tag::strip_offsets),
                            sizes = numbers_in(image, is_tiled ? tag::tile_bytes : tag::strip_bytes);
  std::vector<std::string_view> pieces;
  for (std::size_t i = 0; i < std::min(offsets.size(), sizes.size()); ++i) {
    if (!(offsets[i] >= 0 && sizes[i] >= 0 && offsets[i] < static_cast<double>(decoding.file().size())))
      throw std::runtime_error("the file is cut short");
    pieces.push_back(decoding.file().substr(static_cast<std::size_t>(offsets[i]),
                                            static_cast<std::size_t>(std::min(sizes[i], 0x1p40))));
  }
  return pieces;
}

/// A decoder that has lost its way in lossless JPEG does not stop at the marker that ends the data.
bool stopped_at_end(const Decoding& decoding, std::string_view piece) {
  const std::size_t start = piece.data() - decoding.file().data();
  const auto beyond = std::ranges::upper_bound(decoding.stops(), start + piece.size());
  if (beyond == decoding.stops().begin() || *std::prev(beyond) <= start) return false;
  const std::size_t from = std::max(*std::prev(beyond), marker_slack) - marker_slack;
  return decoding.file().substr(from, 2 * marker_slack).find(jpeg_end) != std::string_view::npos;
}

bool jpeg_ends_well(const Decoding& decoding) {
  if (!decoding.is_dng()) return stopped_at_end(decoding, decoding.file());
  const std::vector<std::string_view> pieces = pieces_of(decoding);
  const auto lost =
      std::ranges::count_if(pieces, [](std::string_view piece) { return !piece.starts_with(jpeg_start); });
  if (lost > 0) throw std::runtime_error(fmt::format("{} of its {} tiles are damaged", lost, pieces.size()));
  return std::ranges::all_of(pieces, [&](std::string_view piece) { return stopped_at_end(decoding, piece); });
}

bool compressed_data_hold_zeros(const Decoding& decoding) {
  const auto start = static_cast<std::size_t>(decoding.libraw().get_internal_data_pointer()->unpacker_data.data_offset);
  const std::size_t end = std::min(decoding.stops().back(), decoding.file().size());
  const bool is_compressed = start < end && 8 * (end - start) < 10 * decoding.size().values();
  return is_compressed && has_zeros(decoding.file().substr(start, end - start), least_zero_bytes);
}

bool data_look_whole(const Decoding& decoding) {
  if (decoding.uses("lossless_dng_load_raw") || decoding.uses("lossless_jpeg_load_raw"))
    return jpeg_ends_well(decoding);
  return decoding.is_dng() || !compressed_data_hold_zeros(decoding);
}

}  // namespace

std::vector<std::string> inspect_for_damage(const Decoding& decoding) {
  std::vector<std::string> warnings;
  if (!data_look_whole(decoding))
    warnings.emplace_back("the compressed data look damaged, so part of the picture may be wrong");

  const libraw_rawdata_t& values = decoding.data().rawdata;
  const Rectangle visible = decoding.visible_area();
  if (const std::int64_t missing = values.raw_image != nullptr ? clear_unwritten(decoding) : 0; missing > 0) {
    const std::string fault = fmt::format("{} photosites did not decode", missing);
    if (missing > 2 * (visible.width + visible.height)) throw std::runtime_error("the file is damaged: " + fault);
    warnings.push_back(fault);
  } else if (values.raw_image != nullptr || values.color4_image != nullptr) {
    if (const int rows = rows_with_zeros(decoding); rows > 0)
      warnings.push_back(fmt::format("{} rows hold long runs of zeros, as after an interrupted copy", rows));
  }
  return warnings;
}

}  // namespace unclip::files
