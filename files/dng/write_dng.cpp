#include "files/dng/write_dng.h"

#include "files/develop/thumbnail.h"
#include "files/develop/tone.h"
#include "files/dng/tiles.h"
#include "files/pending_file.h"
#include "files/pictures/jpeg.h"

namespace unclip {
namespace {

constexpr int preview_side = 1024;    // pixels, at most
constexpr int least_bytes = 102'400;  // RawTherapee opens no smaller file

Tag numbers(Tag::Type type, const auto& values) { return Tag::of(type, {values.begin(), values.end()}); }
Tag numbers(Tag::Type type, std::initializer_list<int> values) { return Tag::of(type, {values.begin(), values.end()}); }

Tag matrix_tag(const Matrix& matrix) {
  std::vector<double> values;
  for (const Rgb& row : matrix) values.insert(values.end(), row.begin(), row.end());
  return Tag::of(Tag::signed_rational, values);
}

Tags camera_tags(const Camera& camera, const Scale& scale) {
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
    tags[tag::colour_matrix_1 + i] = matrix_tag(xyz_to_camera);
    if (unit_correction) tags[tag::unit_correction_1 + i] = matrix_tag(*unit_correction);
    if (forward) tags[tag::forward_matrix_1 + i] = matrix_tag(*forward);
  }
  return tags;
}

Tags sensor_tags(const Raw& raw, const Scale& scale) {
  constexpr int filter_array = 32803, linear_raw = 34892;
  const auto [left, top, row, height] = raw.visible;
  Tags tags = {{tag::subfile_type, numbers(Tag::uint32, {0})},
               {tag::photometric, numbers(Tag::uint16, {raw.channels == 1 ? filter_array : linear_raw})},
               {tag::active_area, numbers(Tag::uint32, {top, left, top + height, left + raw.width()})},
               {tag::crop_origin, numbers(Tag::uint32, {raw.crop.x, raw.crop.y})},
               {tag::crop_size, numbers(Tag::uint32, {raw.crop.width, raw.crop.height})},
               {tag::default_scale, Tag::of(Tag::rational, {raw.camera.pixel_aspect, 1})},
               {tag::black_period, numbers(Tag::uint16, {1, 1})},
               {tag::black, numbers(Tag::uint32, std::vector(raw.channels, scale.black))},
               {tag::white, numbers(Tag::uint32, std::vector(raw.channels, scale.white))}};
  if (raw.channels == 1) {
    tags[tag::filter_period] = numbers(Tag::uint16, {raw.filter.height(), raw.filter.width()});
    tags[tag::filter_pattern] = numbers(Tag::uint8, raw.filter.values());
  }
  return tags;
}

Tags append_preview(TiffStream& tiff, const Raw& raw, const Mosaic& mosaic, int threads) {
  constexpr int jpeg = 7, luma_and_chroma = 6, reduced_image = 1;
  const Picture picture = display(thumbnail(raw, mosaic, preview_side, threads), colour_spaces.front(), threads);
  Tags tags = append_strip(tiff, picture.width(), picture.height(), 3, 8, encode_jpeg(picture));
  tags[tag::subfile_type] = numbers(Tag::uint32, {reduced_image});
  tags[tag::compression] = numbers(Tag::uint16, {jpeg});
  tags[tag::photometric] = numbers(Tag::uint16, {luma_and_chroma});
  tags[tag::chroma_subsampling] = numbers(Tag::uint16, {2, 2});
  return tags;
}

}  // namespace

void write_dng(const std::filesystem::path& path, const Raw& raw, const Mosaic& mosaic, const Scale& scale,
               int threads) {
  // Floats came with DNG 1.4, and opcodes with 1.3.
  const int oldest_reader = scale.depth == Depth::float_32 ? 4 : raw.metadata.raw.empty() ? 1 : 3;
  write_whole(path, [&](std::ostream& stream) {
    TiffStream tiff(stream);
    Tags first = append_preview(tiff, raw, mosaic, threads),
         photosites = append_tiles(tiff, raw, mosaic, scale, threads);
    tiff.append(std::string(std::max<std::streamoff>(least_bytes - stream.tellp(), 0), '\0'));
    photosites.merge(sensor_tags(raw, scale));
    photosites.merge(Tags(raw.metadata.raw));
    first.merge(camera_tags(raw.camera, scale));
    first[tag::subdirectories] = Tag::of(Tag::uint32, {tiff.append(photosites)});
    first[tag::dng_version] = numbers(Tag::uint8, {1, 4, 0, 0});
    first[tag::dng_backward_version] = numbers(Tag::uint8, {1, oldest_reader, 0, 0});
    tiff.finish(first, raw.metadata);
  });
}

void write_dng(const std::filesystem::path& path, const Raw& raw) {
  write_dng(path, raw, subtract_black(raw), choose_scale(raw, 0, Depth::integer_16));
}

}  // namespace unclip
