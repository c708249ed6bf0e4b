#include "files/dng/write_dng.h"

#include <algorithm>
#include <cmath>

#include "files/develop/thumbnail.h"
#include "files/dng/kept_tags.h"
#include "files/dng/tiles.h"
#include "files/finish/finish.h"
#include "files/pending_file.h"
#include "files/pictures/jpeg.h"

namespace unclip::files {
namespace {

constexpr int preview_side = 1024;    // pixels, at most
constexpr int least_bytes = 102'400;  // RawTherapee opens no smaller file

Tag numbers(Tag::Type type, const auto& values) { return Tag::of(type, {values.begin(), values.end()}); }
Tag numbers(Tag::Type type, std::initializer_list<int> values) { return Tag::of(type, {values.begin(), values.end()}); }

Tags camera_tags(const Camera& camera, const Scale& scale) {
  const auto matrix = [](const Matrix& values) { return Tag::of(Tag::signed_rational, elements_of(values)); };
  Tags tags = {{tag::make, Tag::of_text(camera.make)},
               {tag::model, Tag::of_text(camera.model)},
               {tag::unique_model, Tag::of_text(camera.unique_model)},
               {tag::orientation, numbers(Tag::uint16, {camera.orientation})},
               {tag::neutral, numbers(Tag::rational, camera.neutral)},
               {tag::analog_balance, numbers(Tag::rational, camera.analog_balance)},
               {tag::baseline_exposure, Tag::of(Tag::signed_rational, {camera.baseline_exposure + scale.headroom})}};
  for (int i = 0; i < std::ssize(camera.calibrations); ++i) {
    const auto& [illuminant, xyz_to_camera, unit_correction, forward] = camera.calibrations[i];
    tags[tag::illuminant_1 + i] = numbers(Tag::uint16, {illuminant});
    tags[tag::colour_matrix_1 + i] = matrix(xyz_to_camera);
    if (unit_correction) tags[tag::unit_correction_1 + i] = matrix(*unit_correction);
    if (forward) tags[tag::forward_matrix_1 + i] = matrix(*forward);
  }
  return tags;
}

/// The shortest period that gives the same levels, since editors heed long ones badly.
Plane<float> shortest_period(const Plane<float>& pattern, int channels) {
  for (const int side : {1, 2}) {
    Plane<float> period = repeat(pattern, {0, 0, side * channels, side});
    const Rectangle both = {0, 0, side * pattern.width(), side * pattern.height()};
    if (repeat(period, both) == repeat(pattern, both)) return period;
  }
  return pattern;
}

Tags level_tags(const Raw& raw, const Scale& scale) {
  const auto [black, shares] = stored_levels(raw, scale);
  const Plane<float> pattern = shortest_period(black.pattern, raw.channels);
  const bool is_whole = std::ranges::all_of(pattern.values(), [](float level) { return level == std::floor(level); });
  std::vector<double> whites(raw.channels), by_column;
  for (int colour = 0; colour < raw.channels; ++colour) {
    whites[colour] = (raw.channels == 1 ? black.highest() : black.highest(raw.filter, colour)) +
                     scale.gain * shares[colour] * scale.span;
  }
  Tags tags = {{tag::black_period, numbers(Tag::uint16, {pattern.height(), pattern.width() / raw.channels})},
               {tag::black, numbers(is_whole ? Tag::uint32 : Tag::rational, pattern.values())},
               {tag::white, Tag::of(Tag::uint32, whites)}};
  for (std::size_t x = 0; x < black.columns.size(); x += raw.channels) by_column.push_back(black.columns[x]);
  if (!by_column.empty()) tags[tag::black_by_column] = Tag::of(Tag::signed_rational, by_column);
  if (!black.rows.empty()) tags[tag::black_by_row] = numbers(Tag::signed_rational, black.rows);
  return tags;
}

Tags layout_tags(const Raw& raw) {
  const auto [left, top, row, height] = raw.visible;
  const Rectangle whole = raw.whole_crop.value_or(raw.crop);
  Tags tags = {{tag::subfile_type, numbers(Tag::uint32, {0})},
               {tag::photometric, numbers(Tag::uint16, {raw.channels == 1 ? filter_array_image : linear_raw_image})},
               {tag::active_area, numbers(Tag::uint32, {top, left, top + height, left + raw.width()})},
               {tag::crop_origin, numbers(Tag::uint32, {whole.x, whole.y})},
               {tag::crop_size, numbers(Tag::uint32, {whole.width, whole.height})},
               {tag::default_scale, Tag::of(Tag::rational, {raw.camera.pixel_aspect, 1})}};
  if (raw.whole_crop) tags[tag::user_crop] = Tag::of(Tag::rational, edges_within(raw.crop, whole));
  if (raw.channels == 1) {
    tags[tag::filter_period] = numbers(Tag::uint16, {raw.filter.height(), raw.filter.width()});
    tags[tag::filter_pattern] = numbers(Tag::uint8, raw.filter.values());
  }
  return tags;
}

/// Opcodes came with DNG 1.3 and floats with 1.4. The tags that are carried over may need the input's later version.
void set_versions(Metadata& metadata, Depth depth) {
  const auto minor_version = [&](int number) {
    const std::vector<double> version = numbers_in(metadata.main, number);
    return version.size() == 4 ? static_cast<int>(std::fmax(std::fmin(version[1], 7), 0)) : 0;
  };
  const int needed = depth == Depth::float_32 ? 4 : metadata.raw.empty() ? 1 : 3;
  const int inherited = std::min(minor_version(tag::dng_backward_version), 6);  // 1.7 added only ways to store pixels
  const int oldest_reader = inherited > 4 ? inherited : needed;
  metadata.main[tag::dng_version] =
      numbers(Tag::uint8, {1, std::max({minor_version(tag::dng_version), oldest_reader, 4}), 0, 0});
  metadata.main[tag::dng_backward_version] = numbers(Tag::uint8, {1, oldest_reader, 0, 0});
}

Tags append_preview(TiffStream& tiff, const Raw& raw, const Mosaic& mosaic, int threads) {
  constexpr int jpeg = 7, luma_and_chroma = 6, reduced_image = 1;
  const Light overview = thumbnail(raw, mosaic, preview_side, threads);
  const Picture picture = finish(overview, choose_tone(raw, overview), threads);
  Tags tags = append_strip(tiff, picture.width(), picture.height(), 3, 8, encode_jpeg(picture));
  tags[tag::subfile_type] = numbers(Tag::uint32, {reduced_image});
  tags[tag::compression] = numbers(Tag::uint16, {jpeg});
  tags[tag::photometric] = numbers(Tag::uint16, {luma_and_chroma});
  tags[tag::chroma_subsampling] = numbers(Tag::uint16, {2, 2});
  return tags;
}

}  // namespace

void write_dng(const Destination& destination, const Raw& raw, const Mosaic& mosaic, const Scale& scale, int threads) {
  Metadata metadata = raw.metadata;
  adjust_to_headroom(metadata, std::exp2(scale.headroom));
  set_versions(metadata, scale.depth);
  write_whole(destination, [&](std::ostream& stream) {
    TiffStream tiff(stream);
    Tags first = append_preview(tiff, raw, mosaic, threads),
         photosites = append_tiles(tiff, raw, mosaic, scale, threads);
    tiff.append(std::string(std::max<std::streamoff>(least_bytes - stream.tellp(), 0), '\0'));
    photosites.merge(layout_tags(raw));
    photosites.merge(level_tags(raw, scale));
    photosites.merge(metadata.raw);
    first.merge(camera_tags(raw.camera, scale));
    first[tag::subdirectories] = Tag::of(Tag::uint32, {tiff.append(photosites)});
    tiff.finish(first, metadata);
  });
}

void write_dng(const std::filesystem::path& path, const Raw& raw) {
  write_dng(path, raw, subtract_black(raw), scale_for_peak(raw, 0, Depth::integer_16));
}

}  // namespace unclip::files
