#include "files/decoder/libraw_metadata.h"

#include <fmt/chrono.h>
#include <libraw/libraw.h>

#include <algorithm>
#include <cmath>

namespace unclip {
namespace {

constexpr float most_baseline = 16;  // stops; LibRaw gives -999 for none
constexpr std::array<int, 8> orientation_of_flip = {1, 2, 4, 3, 5, 8, 6, 7};

/// LibRaw's matrices have room for a fourth colour, and are zero when absent.
template <typename Rows>
std::optional<Matrix> to_matrix(const Rows& rows) {
  Matrix matrix;
  for (int i = 0; i < 3; ++i) std::copy_n(rows[i], 3, matrix[i].begin());
  return matrix == Matrix{} ? std::nullopt : std::optional(matrix);
}

std::optional<Rgb> neutral_of(const float* gains) {
  if (!std::all_of(gains, gains + 3, [](float gain) { return std::isfinite(gain) && gain > 0; })) return std::nullopt;
  const Rgb neutral = {gains[1] / gains[0], 1, gains[1] / gains[2]};
  return std::ranges::max(neutral) < 1e3F * std::ranges::min(neutral) ? std::optional(neutral) : std::nullopt;
}

std::vector<Calibration> calibrations(const libraw_data_t& data, const Rgb& daylight) {
  std::vector<Calibration> found;
  for (const libraw_dng_color_t& dng : data.color.dng_color) {
    const std::optional<Matrix> matrix = to_matrix(dng.colormatrix);
    if (data.idata.dng_version == 0 || !matrix) continue;
    const int illuminant = dng.illuminant == UINT16_MAX ? 0 : dng.illuminant;  // LibRaw's "none" is EXIF's "unknown"
    found.push_back({illuminant, *matrix, to_matrix(dng.calibration), to_matrix(dng.forwardmatrix)});
  }
  if (!found.empty()) return found;
  if (const auto matrix = to_matrix(data.color.cam_xyz)) return {{.xyz_to_camera = *matrix}};
  // For some cameras LibRaw knows only the way from daylight-balanced camera RGB to sRGB.
  const Matrix balanced_to_xyz = product(srgb_to_xyz, to_matrix(data.color.rgb_cam).value_or(diagonal({1, 1, 1})));
  return {{.xyz_to_camera = product(diagonal(daylight), inverse(balanced_to_xyz))}};
}

/// For files without EXIF, such as CRW, and for the lens, which many cameras name in their maker's note alone.
void add_what_libraw_knows(Metadata& metadata, const libraw_data_t& data) {
  const libraw_imgother_t& shot = data.other;
  const auto add_number = [&](int number, Tag::Type type, float value) {
    if (value > 0 && value <= UINT16_MAX) metadata.exif.emplace(number, Tag::of(type, {value}));
  };
  add_number(tag::exposure_time, Tag::rational, shot.shutter);
  add_number(tag::f_number, Tag::rational, std::round(10 * shot.aperture) / 10);
  add_number(tag::iso, Tag::uint16, shot.iso_speed);
  add_number(tag::focal_length, Tag::rational, shot.focal_len);
  if (shot.timestamp > 0)
    metadata.exif.emplace(tag::date_taken,
                          Tag::of_text(fmt::format("{:%Y:%m:%d %H:%M:%S}", fmt::localtime(shot.timestamp))));
  for (const char* lens : {data.lens.Lens, data.lens.makernotes.Lens}) {
    if (*lens != '\0') metadata.exif.emplace(tag::lens_model, Tag::of_text(lens));
  }
  if (!metadata.exif.empty()) metadata.exif.emplace(tag::exif_version, Tag{Tag::undefined, "0230"});
}

Opcodes read_opcodes(const Tags& lists) {
  Opcodes all;
  for (const auto& [number, list] : lists) {
    Opcodes opcodes = parse_opcodes(list.bytes);
    if (number == tag::opcode_list_2) {
      all.gain_maps = std::move(opcodes.gain_maps);
    } else if (!opcodes.gain_maps.empty()) {
      all.others.emplace_back("GainMap");
    }
    all.others.insert(all.others.end(), opcodes.others.begin(), opcodes.others.end());
    all.maps_values |= opcodes.maps_values;
  }
  return all;
}

}  // namespace

/// Empty unless the tag holds that many, each within any sensor.
std::vector<double> MetadataReader::numbers(int number, std::size_t count) const {
  const auto found = tags_.layout().find(number);
  std::vector<double> values = found == tags_.layout().end() ? std::vector<double>() : found->second.numbers();
  return values.size() == count && std::ranges::max(values) <= UINT16_MAX ? values : std::vector<double>();
}

std::string MetadataReader::text_or(int number, const char* otherwise) const {
  const std::string text = tags_.layout().contains(number) ? tags_.layout().at(number).as_text() : "";
  return text.empty() ? otherwise : text;
}

/// LibRaw trims a photosite from an area that starts at an odd position, but the crop and the opcodes count from there.
void MetadataReader::restore_active_area(Raw& raw) const {
  const std::vector<double> edges = numbers(tag::active_area, 4);
  if (edges.empty() || raw.channels > 1) return;
  const int dy = static_cast<int>(edges[0]) - raw.visible.y, dx = static_cast<int>(edges[1]) - raw.visible.x;
  if (std::min(dx, dy) != -1 || std::max(dx, dy) > 0) return;
  raw.visible = {raw.visible.x + dx, raw.visible.y + dy, raw.visible.width - dx, raw.visible.height - dy};
  raw.filter = repeat(raw.filter, {dx, dy, raw.filter.width(), raw.filter.height()});
  raw.black = repeat(raw.black, {dx, dy, raw.black.width(), raw.black.height()});
}

Rectangle MetadataReader::crop(const Raw& raw) const {
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
  const libraw_raw_inset_crop_t& inset = decoder_.imgdata.sizes.raw_inset_crops[0];
#else
  const libraw_raw_inset_crop_t& inset = decoder_.imgdata.sizes.raw_inset_crop;
#endif
  const libraw_image_sizes_t& sizes = decoder_.imgdata.sizes;
  const Rectangle whole = {0, 0, raw.width(), raw.visible.height};
  Rectangle area = {inset.cleft - sizes.left_margin, inset.ctop - sizes.top_margin, inset.cwidth, inset.cheight};
  const std::vector<double> origin = numbers(tag::crop_origin, 2), size = numbers(tag::crop_size, 2);
  if (!origin.empty() && !size.empty()) {
    area = {static_cast<int>(origin[0]), static_cast<int>(origin[1]), static_cast<int>(size[0]),
            static_cast<int>(size[1])};
  }
  return std::min(area.width, area.height) >= least_side && whole.contains(area) ? area : whole;
}

void MetadataReader::describe(Raw& raw) const {
  const libraw_data_t& data = decoder_.imgdata;
  const libraw_dng_levels_t& dng = data.color.dng_levels;
  const Rgb daylight = neutral_of(data.color.pre_mul).value_or(Rgb{1, 1, 1});
  const std::optional<Rgb> as_shot = neutral_of(data.color.cam_mul);

  Camera& camera = raw.camera;
  camera.make = text_or(tag::make, data.idata.make);
  camera.model = text_or(tag::model, data.idata.model);
  camera.unique_model = data.color.UniqueCameraModel;
  if (camera.unique_model.empty()) camera.unique_model = std::string(data.idata.make) + " " + data.idata.model;
  camera.orientation = orientation_of_flip[data.sizes.flip & 7];
  camera.pixel_aspect = static_cast<float>(data.sizes.pixel_aspect);
  camera.neutral = as_shot.value_or(daylight);
  camera.calibrations = calibrations(data, daylight);
  if (data.idata.dng_version != 0) {
    if (neutral_of(dng.analogbalance)) std::copy_n(dng.analogbalance, 3, camera.analog_balance.begin());
    if (std::abs(dng.baseline_exposure) < most_baseline) camera.baseline_exposure = dng.baseline_exposure;
  }
  restore_active_area(raw);
  raw.crop = crop(raw);
  raw.metadata = tags_.metadata();
  add_what_libraw_knows(raw.metadata, data);
  raw.opcodes = read_opcodes(raw.metadata.raw);

  if (!as_shot) raw.warnings.emplace_back("the file records no white balance, so daylight is assumed");
}

}  // namespace unclip
