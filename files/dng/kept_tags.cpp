#include "files/dng/kept_tags.h"

#include <algorithm>
#include <array>

namespace unclip::files {
namespace {

// clang-format off
constexpr auto kept_main_tags = std::to_array<int>({
    tag::description, tag::date, tag::artist, tag::xmp, tag::rating, tag::copyright, tag::iptc, tag::serial_number,
    tag::lens_info, tag::private_data, tag::dng_version, tag::dng_backward_version,
    tag::time_codes, tag::frame_rate, 51058, 51081, 51105, 52548,  // of a film: T-stop, reel, camera label, sequence
    tag::shadow_scale, tag::noise_profile, 50731, 50732, 50879,    // baseline noise and sharpness, colour reference
    50831, 50832, 50833, 50834,                                    // ICC profiles and their matrices
    52529, 52530, 52531, 52532, 52533, 52534, 52535,               // a third calibration, and custom illuminants
    // The camera profile's signatures, names, tables and tone curve.
    50931, 50932, 50934, 50936, 50937, 50938, 50939, 50940, 50941, 50942, 50981, 50982, 51107, 51108, 51109, 51110,
    52525, 52537, 52543, 52544, 52551, 52552});

constexpr auto kept_raw_tags = std::to_array<int>({
    tag::opcode_list_1, tag::opcode_list_2, tag::opcode_list_3, tag::noise_profile,
    50733, 50737, 50738, 50780,  // advice for demosaicing: green split, chroma blur, anti-aliasing, best scale
    50935, 52525});              // noise reduction that was applied, and the profile's gain table

constexpr auto spent_exif_tags = std::to_array<int>({
    tag::exif_directory, tag::gps_directory, tag::interoperability_directory,
    37121, 37122, 40961, 40962, 40963, 41730});  // of the input's own pixels
// clang-format on

bool is_among(const auto& numbers, int number) { return std::ranges::count(numbers, number) > 0; }

/// The variance of a value x is scale x + offset, with x as a share of white.
void adjust_noise(Tags& tags, double factor) {
  std::vector<double> terms = numbers_in(tags, tag::noise_profile);
  for (std::size_t i = 0; i < terms.size(); ++i) terms[i] /= i % 2 == 0 ? factor : factor * factor;
  if (!terms.empty()) tags[tag::noise_profile] = Tag::of(Tag::float64, terms);
}

}  // namespace

void drop_spent_tags(Metadata& metadata) {
  std::erase_if(metadata.main, [](const auto& entry) { return !is_among(kept_main_tags, entry.first); });
  std::erase_if(metadata.raw, [](const auto& entry) { return !is_among(kept_raw_tags, entry.first); });
  std::erase_if(metadata.exif, [](const auto& entry) {
    return entry.first < tag::exposure_time || entry.first >= tag::dng_version ||
           is_among(spent_exif_tags, entry.first);
  });
}

void adjust_to_headroom(Metadata& metadata, double factor) {
  if (factor == 1) return;
  adjust_noise(metadata.main, factor);
  adjust_noise(metadata.raw, factor);
  // Adobe's readers take a share of white off the shadows.
  metadata.main[tag::shadow_scale] = Tag::of(Tag::rational, {number_in(metadata.main, tag::shadow_scale, 1) / factor});
}

}  // namespace unclip::files
