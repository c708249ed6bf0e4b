#include "files/decoder/tag_listener.h"

#include <libraw/libraw.h>

#include <algorithm>

namespace unclip::files {
namespace {

// LibRaw puts one of these in the high bits of a tag's number, or for an image's directory a multiple of the last.
constexpr int exif_directory = 0, gps_directory = 5, image_directories = 16;
constexpr unsigned little_endian = 0x4949;
constexpr std::size_t most_kept_bytes = 64 << 20;

std::string big_endian(std::size_t value) {
  std::string bytes;
  append_little_endian(bytes, static_cast<std::uint32_t>(value), 4);
  return {bytes.rbegin(), bytes.rend()};
}

std::string wrapped_note(const std::string& note, bool is_big_endian, std::size_t offset) {
  const std::string body = (is_big_endian ? "MM" : "II") + big_endian(offset) + note;
  return std::string("Adobe\0MakN", 10) + big_endian(body.size()) + body + std::string(body.size() % 2, '\0');
}

}  // namespace

TagListener::TagListener(LibRaw& libraw) {
  libraw.set_exifparser_handler(
      [](void* listener, int code, int type, int count, unsigned byte_order, void* stream, INT64 base) {
        static_cast<TagListener*>(listener)->hear(code, type, count, byte_order != little_endian, stream, base);
      },
      this);
}

const Tags& TagListener::image(int index) const {
  static const Tags none;
  const auto found = images_.find(index);
  return found == images_.end() ? none : found->second;
}

Tags* TagListener::directory_of(int code) {
  const int directory = code >> 16;
  if (directory == exif_directory) return &exif_;
  if (directory == gps_directory) return &gps_;
  return directory >= image_directories ? &images_[directory / image_directories - 1] : nullptr;
}

void TagListener::hear(int code, int type, int count, bool is_big_endian, void* stream, std::int64_t base) {
  const int number = code & 0xFFFF;
  Tags* const directory = directory_of(code);
  const std::size_t size = std::size_t{1} * Tag::size_of(type) * std::max(count, 0);
  auto& file = *static_cast<LibRaw_abstract_datastream*>(stream);
  const INT64 offset = file.tell();
  if (directory == nullptr || number == tag::original_file || size == 0 || size > most_kept_bytes - kept_bytes_ ||
      static_cast<INT64>(size) > file.size() - offset) {
    return;
  }
  kept_bytes_ += size;
  std::string bytes(size, '\0');
  file.read(bytes.data(), 1, size);
  if (number == tag::maker_note) {
    if (maker_note_.empty()) maker_note_ = wrapped_note(bytes, is_big_endian, offset - base);
    return;
  }
  const bool holds_bytes = number == tag::iptc || number == tag::xmp;  // whatever type it claims
  directory->emplace(number,
                     Tag::from_file(static_cast<Tag::Type>(type), std::move(bytes), is_big_endian && !holds_bytes));
}

bool is_raw_image(const Tags& image) {
  const double kind = number_in(image, tag::photometric, 0);
  return number_in(image, tag::subfile_type, 0) == 0 && (kind == filter_array_image || kind == linear_raw_image);
}

}  // namespace unclip::files
