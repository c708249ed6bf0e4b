#include "files/tiff/stream.h"

#include <zlib.h>

#include <new>
#include <stdexcept>
#include <utility>

namespace unclip::files {

TiffStream::TiffStream(std::ostream& stream) : stream_(stream) { append({"II*\0\0\0\0\0", 8}); }

double TiffStream::append(std::string_view bytes) {
  const bool is_odd = bytes.size() % 2 == 1;  // offsets must be even
  if (size_ + bytes.size() >= UINT32_MAX)
    throw std::runtime_error("the file would pass 4 GiB, the limit of its format");
  stream_ << bytes << std::string(is_odd, '\0');
  return static_cast<double>(std::exchange(size_, size_ + bytes.size() + is_odd));
}

double TiffStream::append(const Tags& directory) {
  constexpr std::size_t inline_bytes = 4;
  std::string entries;
  append_little_endian(entries, directory.size(), 2);
  for (const auto& [number, tag] : directory) {
    append_little_endian(entries, number, 2);
    append_little_endian(entries, tag.type, 2);
    append_little_endian(entries, tag.count(), 4);
    if (tag.bytes.size() > inline_bytes) {
      append_little_endian(entries, static_cast<std::uint32_t>(append(tag.bytes)), 4);
    } else {
      entries += tag.bytes + std::string(inline_bytes - tag.bytes.size(), '\0');
    }
  }
  append_little_endian(entries, 0, 4);  // no next directory
  return append(entries);
}

void TiffStream::finish(Tags first, const Metadata& metadata) {
  first.insert(metadata.main.begin(), metadata.main.end());
  if (!metadata.exif.empty()) first[tag::exif_directory] = Tag::of(Tag::uint32, {append(metadata.exif)});
  if (!metadata.gps.empty()) first[tag::gps_directory] = Tag::of(Tag::uint32, {append(metadata.gps)});
  const Tag offset = Tag::of(Tag::uint32, {append(first)});
  stream_.seekp(4) << offset.bytes;
}

Tags append_strip(TiffStream& tiff, int width, int height, int channels, int bits, std::string_view bytes) {
  const auto number = [](auto value) { return Tag::of(Tag::uint32, {static_cast<double>(value)}); };
  return {{tag::width, number(width)},
          {tag::height, number(height)},
          {tag::samples_per_pixel, Tag::of(Tag::uint16, {1.0 * channels})},
          {tag::bits_per_sample, Tag::of(Tag::uint16, std::vector<double>(channels, bits))},
          {tag::planar_configuration, Tag::of(Tag::uint16, {1})},
          {tag::rows_per_strip, number(height)},
          {tag::strip_offsets, number(tiff.append(bytes))},
          {tag::strip_bytes, number(bytes.size())}};
}

std::string deflated(std::string_view bytes) {
  uLongf size = compressBound(bytes.size());
  std::string packed(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                bytes.size(), Z_BEST_SPEED) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);
  return packed;
}

}  // namespace unclip::files
