#include "files/decoder/description.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <numeric>
#include <optional>

#include "files/colour.h"

namespace unclip::files {
namespace {

constexpr std::array<double, 8> orientation_of_flip = {1, 2, 4, 3, 5, 8, 6, 7};

/// What the first directories of other formats share with a DNG's.
constexpr auto general_tags =
    std::to_array<int>({tag::description, tag::make, tag::model, tag::date, tag::artist, tag::xmp, tag::rating,
                        tag::copyright, tag::iptc, tag::serial_number, tag::lens_info});

Tag reals(const std::vector<double>& values) { return Tag::of(Tag::float64, values); }
Tag reals(std::initializer_list<int> values) { return reals(std::vector<double>(values.begin(), values.end())); }
Tag reals(const Rgb& values) { return reals(std::vector<double>(values.begin(), values.end())); }

/// LibRaw's matrices have room for a fourth colour, and are zero when absent.
std::optional<Matrix> to_matrix(const auto& rows) {
  Matrix matrix;
  for (int i = 0; i < 3; ++i) std::copy_n(rows[i], 3, matrix[i].begin());
  return matrix == Matrix{} ? std::nullopt : std::optional(matrix);
}

std::optional<Rgb> neutral_of(const float* gains) {
  const Rgb neutral = {gains[1] / gains[0], 1, gains[1] / gains[2]};
  return gains[1] > 0 && is_plausible_grey(neutral) ? std::optional(neutral) : std::nullopt;
}

Matrix xyz_to_camera(const libraw_colordata_t& colour) {
  if (const auto matrix = to_matrix(colour.cam_xyz)) return *matrix;
  // For some cameras LibRaw knows only the way from daylight-balanced camera RGB to sRGB.
  const Matrix balanced_to_xyz = product(srgb_to_xyz, to_matrix(colour.rgb_cam).value_or(diagonal({1, 1, 1})));
  return product(diagonal(neutral_of(colour.pre_mul).value_or(Rgb{1, 1, 1})), inverse(balanced_to_xyz));
}

void add_colour(Tags& main, const libraw_colordata_t& colour, bool is_dng) {
  if (!main.contains(tag::colour_matrix_1)) {
    main[tag::colour_matrix_1] = reals(elements_of(xyz_to_camera(colour)));
    main[tag::illuminant_1] = reals({illuminant_d65});
  }
  const std::optional<Rgb> neutral = neutral_of(colour.cam_mul);
  if (!neutral || main.contains(tag::neutral) || main.contains(tag::white_xy)) return;
  if (colour.as_shot_wb_applied != 0 && !is_dng) {  // the camera has multiplied the channels by these gains already
    main[tag::analog_balance] = reals(Rgb{1 / (*neutral)[0], 1, 1 / (*neutral)[2]});
    main[tag::neutral] = reals({1, 1, 1});
  } else {
    main[tag::neutral] = reals(*neutral);
  }
}

/// The stops by which Fujifilm's dynamic range settings and Canon's highlight tone priority underexpose the sensor.
double underexposure(const libraw_data_t& data) {
  if (data.idata.maker_index == LIBRAW_CAMERAMAKER_Canon) return data.makernotes.canon.HighlightTonePriority > 0;
  return data.idata.maker_index == LIBRAW_CAMERAMAKER_Fujifilm ? -data.makernotes.common.ExposureCalibrationShift : 0;
}

void add_camera(Tags& main, const Decoding& decoding) {
  const libraw_data_t& data = decoding.data();
  const auto add_text = [&](int number, const std::string& text) {
    if (text_in(main, number).empty()) main[number] = Tag::of_text(text);
  };
  add_text(tag::make, data.idata.make);
  add_text(tag::model, data.idata.model);
  add_text(tag::unique_model, fmt::format("{} {}", data.idata.make, data.idata.model));
  main[tag::orientation] = reals(std::vector{orientation_of_flip[data.sizes.flip & 7]});
  add_colour(main, data.color, decoding.is_dng());
  if (!decoding.is_dng()) main[tag::baseline_exposure] = reals(std::vector{underexposure(data)});
  if (!decoding.tags().maker_note().empty())
    main.emplace(tag::private_data, Tag{Tag::uint8, decoding.tags().maker_note()});
}

/// For files without EXIF, such as CRW, and for the lens, which many cameras name in their maker's note alone.
void add_exposure(Tags& exif, const libraw_data_t& data) {
  const libraw_imgother_t& shot = data.other;
  const auto add_number = [&](int number, Tag::Type type, float value) {
    if (value > 0 && value <= UINT16_MAX) exif.emplace(number, Tag::of(type, {value}));
  };
  add_number(tag::exposure_time, Tag::rational, shot.shutter);
  add_number(tag::f_number, Tag::rational, std::round(10 * shot.aperture) / 10);
  add_number(tag::iso, Tag::uint16, shot.iso_speed);
  add_number(tag::focal_length, Tag::rational, shot.focal_len);
  std::array<char, 20> date{};
  const std::tm* time = shot.timestamp > 0 ? std::localtime(&shot.timestamp) : nullptr;
  if (time != nullptr && std::strftime(date.data(), date.size(), "%Y:%m:%d %H:%M:%S", time) > 0)
    exif.emplace(tag::date_taken, Tag::of_text(date.data()));
  for (const char* lens : {data.lens.Lens, data.lens.makernotes.Lens}) {
    if (*lens != '\0') exif.emplace(tag::lens_model, Tag::of_text(lens));
  }
  if (!exif.empty()) exif.emplace(tag::exif_version, Tag{Tag::undefined, "0230"});
}

int period_of(const LibRaw& libraw) {
  const unsigned filters = libraw.imgdata.idata.filters;
  return filters == 0 ? 1 : filters == LIBRAW_XTRANS ? 6 : 2;
}

void add_filter(Tags& image, LibRaw& libraw) {
  const int period = period_of(libraw);
  std::vector<double> colours;
  for (int i = 0; i < period * period; ++i) {
    const int colour = libraw.COLOR(i / period, i % period);
    colours.push_back(colour == 3 ? 1 : colour);  // 3 is the second green
  }
  image[tag::filter_period] = reals({period, period});
  image[tag::filter_pattern] = reals(colours);
}

/// LibRaw keeps black in three parts: one for the frame, one for each colour, and a pattern.
void add_black(Tags& image, LibRaw& libraw, int channels) {
  const libraw_colordata_t& levels = libraw.imgdata.color;
  const int pattern_rows = static_cast<int>(levels.cblack[4]), pattern_columns = static_cast<int>(levels.cblack[5]);
  const bool has_pattern = pattern_rows > 0 && pattern_columns > 0;
  const int rows = std::lcm(has_pattern ? pattern_rows : 1, period_of(libraw)),
            columns = std::lcm(has_pattern ? pattern_columns : 1, period_of(libraw));
  std::vector<double> blacks;
  for (int i = 0; i < rows * columns * channels; ++i) {
    const int y = i / channels / columns, x = i / channels % columns;
    blacks.push_back(levels.black + levels.cblack[channels == 1 ? libraw.COLOR(y, x) : i % channels] +
                     (has_pattern ? levels.cblack[6 + y % pattern_rows * pattern_columns + x % pattern_columns] : 0));
  }
  image[tag::black_period] = reals({rows, columns});
  image[tag::black] = reals(blacks);
}

/// The first of LibRaw's crops is the camera's whole picture, and the second the shape that the photographer chose.
void add_crops(Tags& image, const Decoding& decoding) {
  const Rectangle visible = decoding.visible_area();
  const auto crop = [&](int index, Rectangle otherwise) {
    const libraw_raw_inset_crop_t& inset = decoding.data().sizes.raw_inset_crops[index];
    const Rectangle area = {inset.cleft - visible.x, inset.ctop - visible.y, inset.cwidth, inset.cheight};
    return std::min(area.width, area.height) >= least_side && otherwise.contains(area) ? area : otherwise;
  };
  const Rectangle whole = crop(0, {0, 0, visible.width, visible.height}), chosen = crop(1, whole);
  image[tag::crop_origin] = reals({whole.x, whole.y});
  image[tag::crop_size] = reals({whole.width, whole.height});
  image[tag::user_crop] = reals(edges_within(chosen, whole));
}

/// FixBadPixelsConstant, for the value 0.
Tag zeros_are_dead() {
  return {Tag::undefined, std::string("\0\0\0\1\0\0\0\4\1\3\0\0\0\0\0\0\0\0\0\x08\0\0\0\0\0\0\0\0", 28)};
}

Tags image_tags(const Decoding& decoding) {
  LibRaw& libraw = decoding.libraw();
  const Size size = decoding.size();
  const auto [left, top, width, height] = decoding.visible_area();
  Tags image = decoding.is_dng() ? decoding.raw_directory() : Tags();
  if (size.channels > 1) {
    image.erase(tag::active_area);  // no more than that is sent
  } else if (!image.contains(tag::filter_pattern) || !image.contains(tag::filter_period)) {
    image[tag::active_area] = reals({top, left, top + height, left + width});
    add_filter(image, libraw);
  }
  const bool is_lossy = decoding.uses("lossy_dng_load_raw");  // whose eight bits LibRaw has turned into sixteen
  if (!image.contains(tag::black) || is_lossy) add_black(image, libraw, size.channels);
  if (!image.contains(tag::white) || is_lossy)
    image[tag::white] = reals({size.has_floats ? 1 : static_cast<int>(libraw.imgdata.color.maximum)});
  if (decoding.is_dng()) return image;

  add_crops(image, decoding);
  image[tag::default_scale] = reals(std::vector{libraw.imgdata.sizes.pixel_aspect, 1.0});
  if (libraw.get_internal_data_pointer()->internal_output_params.zero_is_bad != 0)
    image[tag::opcode_list_1] = zeros_are_dead();
  return image;
}

}  // namespace

Metadata describe_as_dng(const Decoding& decoding) {
  const TagListener& tags = decoding.tags();
  Metadata description = {decoding.is_dng() ? tags.image(0) : Tags(), tags.exif(), tags.gps(), image_tags(decoding)};
  for (const auto& [index, image] : tags.images()) {
    for (const int number : general_tags) {
      if (image.contains(number)) description.main.emplace(number, image.at(number));
    }
  }
  add_camera(description.main, decoding);
  add_exposure(description.exif, decoding.data());
  return description;
}

std::vector<std::string> what_is_left_out(const Decoding& decoding) {
  constexpr double reduced_copy = 1, other_reduced_copy = 0x10001;
  std::vector<std::string> warnings;
  if (const unsigned frames = decoding.data().idata.raw_count; frames > 1)
    warnings.push_back(fmt::format("the file holds {} frames, and only the first is kept", frames));
  if (!decoding.is_dng()) return warnings;
  const auto is_extra = [&](const auto& image) {
    const double kind = number_in(image.second, tag::subfile_type, 0);
    return kind != 0 && kind != reduced_copy && kind != other_reduced_copy;
  };
  if (std::ranges::any_of(decoding.tags().images(), is_extra))
    warnings.emplace_back("its masks, depth maps and enhanced images are left out");
  if (decoding.tags().image(0).contains(tag::extra_profiles))
    warnings.emplace_back("only the first of its camera profiles is kept");
  return warnings;
}

}  // namespace unclip::files
