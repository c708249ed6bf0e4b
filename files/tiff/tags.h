#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace unclip::files {

/// One entry of a TIFF directory, as EXIF and DNG use them.
struct Tag {
  enum Type {
    uint8 = 1,
    text,
    uint16,
    uint32,
    rational,
    int8,
    undefined,
    int16,
    int32,
    signed_rational,
    float32,
    float64
  };

  /// The bytes of one value; 0 for a type that is unknown.
  static int size_of(int type);

  static Tag of_text(const std::string& text);
  /// For the unsigned integers, the rationals and `float64`. A rational gets up to six decimal places.
  static Tag of(Type type, const std::vector<double>& numbers);
  /// From a file with that byte order.
  static Tag from_file(Type type, std::string bytes, bool is_big_endian);

  std::size_t count() const { return bytes.size() / size_of(type); }
  /// Empty for text and for undefined bytes.
  std::vector<double> numbers() const;
  /// Up to the first zero.
  std::string as_text() const { return bytes.substr(0, bytes.find('\0')); }

  bool operator==(const Tag&) const = default;

  Type type = undefined;
  std::string bytes;  ///< little-endian
};

/// By number.
using Tags = std::map<int, Tag>;

/// What a tag holds. When it is absent, that is no numbers, `otherwise`, or no text.
std::vector<double> numbers_in(const Tags& tags, int number);
double number_in(const Tags& tags, int number, double otherwise);
std::string text_in(const Tags& tags, int number);

/// A file's tags, by the directory where they belong.
struct Metadata {
  Tags main, exif, gps;
  Tags raw;  ///< those of the raw image itself, such as its opcode lists
};

void append_little_endian(std::string& bytes, std::uint32_t value, int size);

/// The values of the tag `photometric` that mark a raw image.
inline constexpr int filter_array_image = 32803, linear_raw_image = 34892;

/// EXIF's code for the light source D65.
inline constexpr int illuminant_d65 = 21;

/// The numbers of the tags, from TIFF 6.0, EXIF 2.3 and DNG 1.7. One that ends in 1 is followed by its second.
namespace tag {
// clang-format off
enum : int {
  subfile_type = 254, width = 256, height = 257, bits_per_sample = 258, compression = 259, photometric = 262,
  description = 270, make = 271, model = 272, strip_offsets = 273, orientation = 274, samples_per_pixel = 277,
  rows_per_strip = 278, strip_bytes = 279, planar_configuration = 284, software = 305, date = 306, artist = 315,
  predictor = 317, tile_width = 322, tile_height = 323, tile_offsets = 324, tile_bytes = 325, subdirectories = 330,
  sample_format = 339, chroma_subsampling = 530, xmp = 700, rating = 18246, filter_period = 33421,
  filter_pattern = 33422, copyright = 33432, exposure_time = 33434, f_number = 33437, iptc = 33723,
  exif_directory = 34665, gps_directory = 34853, iso = 34855, exif_version = 36864, date_taken = 36867,
  exposure_bias = 37380, focal_length = 37386, maker_note = 37500, interoperability_directory = 40965, lens_model = 42036,
  dng_version = 50706, dng_backward_version = 50707, unique_model = 50708, filter_colours = 50710,
  filter_layout = 50711, black_period = 50713, black = 50714, black_by_column = 50715, black_by_row = 50716,
  white = 50717, default_scale = 50718, crop_origin = 50719, crop_size = 50720, colour_matrix_1 = 50721,
  unit_correction_1 = 50723, analog_balance = 50727, neutral = 50728, white_xy = 50729, baseline_exposure = 50730,
  serial_number = 50735, lens_info = 50736, shadow_scale = 50739, private_data = 50740, illuminant_1 = 50778,
  original_file = 50828, active_area = 50829, extra_profiles = 50933, forward_matrix_1 = 50964, row_interleave = 50975,
  opcode_list_1 = 51008, opcode_list_2 = 51009, opcode_list_3 = 51022, noise_profile = 51041, time_codes = 51043,
  frame_rate = 51044, user_crop = 51125, column_interleave = 52547
};
// clang-format on
}  // namespace tag

}  // namespace unclip::files
