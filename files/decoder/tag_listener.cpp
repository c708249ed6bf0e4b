#include "files/decoder/tag_listener.h"

#include <libraw/libraw.h>

#include <algorithm>
#include <array>

namespace unclip {
namespace {

// LibRaw puts one of these, or from 16 on a multiple of 16 for an image's directory, in the high bits of a tag's
// number.
constexpr int exif_directory = 0, gps_directory = 5, first_image_directory = 16;
constexpr unsigned little_endian = 0x4949;
constexpr std::size_t most_kept_bytes = 64 << 20;

constexpr auto layout_tags =
    std::to_array<int>({tag::make, tag::model, tag::active_area, tag::crop_origin, tag::crop_size});
constexpr auto opcode_tags = std::to_array<int>({tag::opcode_list_1, tag::opcode_list_2, tag::opcode_list_3});
constexpr auto main_tags = std::to_array<int>(
    {tag::description, tag::date, tag::artist, tag::xmp, tag::rating, tag::copyright, tag::iptc, tag::serial_number,
     tag::lens_info, tag::time_codes, tag::frame_rate,
     // The camera profile's signatures, name, tables and tone curve.
     50931, 50932, 50936, 50937, 50938, 50939, 50940, 50941, 50942, 50981, 50982, 51107, 51108, 51109, 51110});
// These hold offsets into the input, or describe its own pixels.
constexpr auto dropped_exif_tags =
    std::to_array<int>({tag::maker_note, tag::interoperability_directory, 37121, 37122, 40961, 40962, 40963, 41730});

bool is_among(const auto& numbers, int number) { return std::ranges::count(numbers, number) > 0; }

}  // namespace

TagListener::TagListener(LibRaw& decoder) {
  decoder.set_exifparser_handler(
      [](void* listener, int code, int type, int count, unsigned byte_order, void* stream, INT64) {
        static_cast<TagListener*>(listener)->hear(code, type, count, byte_order, stream);
      },
      this);
}

Tags* TagListener::home_of(int directory, int number) {
  if (directory == gps_directory) return &metadata_.gps;
  if (directory == exif_directory) {
    const bool belongs = number >= tag::exposure_time && number < tag::dng_version && number != tag::exif_directory &&
                         number != tag::gps_directory;
    return belongs && !is_among(dropped_exif_tags, number) ? &metadata_.exif : nullptr;
  }
  if (directory < first_image_directory) return nullptr;
  if (is_among(layout_tags, number)) return &layout_;
  if (is_among(opcode_tags, number)) return &metadata_.raw;
  return is_among(main_tags, number) ? &metadata_.main : nullptr;
}

void TagListener::hear(int code, int type, int count, unsigned byte_order, void* stream) {
  const int directory = code >> 16, number = code & 0xFFFF;
  const bool is_size =
      directory >= first_image_directory && (number == tag::width || number == tag::height) && count == 1;
  Tags* const home = home_of(directory, number);
  const std::size_t size = std::size_t{1} * Tag::size_of(type) * std::max(count, 0);
  if ((!home && !is_size) || size == 0 || size > most_kept_bytes - kept_bytes_) return;

  auto& file = *static_cast<LibRaw_abstract_datastream*>(stream);
  if (static_cast<INT64>(size) > file.size() - file.tell()) return;
  kept_bytes_ += size;
  std::string bytes(size, '\0');
  file.read(bytes.data(), 1, size);
  Tag tag = Tag::from_file(static_cast<Tag::Type>(type), std::move(bytes), byte_order != little_endian);
  if (home) {
    home->emplace(number, std::move(tag));
  } else if (const std::vector<double> value = tag.numbers(); !value.empty()) {
    (number == tag::width ? claim_.width : claim_.height) = static_cast<std::size_t>(value.front());
    if (number == tag::height && claim_.pixels() > largest_.pixels()) largest_ = claim_;
  }
}

}  // namespace unclip
