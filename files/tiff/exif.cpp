#include "files/tiff/exif.h"

#include <sstream>

namespace unclip::files {
namespace {

constexpr std::size_t most_block_bytes = 1 << 16;

/// Zeros stand for what lies beyond the end.
std::string block_at(std::istream& file, std::size_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  file.clear();
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

std::size_t word_of(const std::string& bytes, bool is_big_endian = true) {
  return static_cast<std::size_t>(
      Tag::from_file(bytes.size() == 2 ? Tag::uint16 : Tag::uint32, bytes, is_big_endian).numbers().front());
}

Tags directory_at(std::istream& tiff, std::size_t start, bool is_big_endian) {
  constexpr std::size_t entry_bytes = 12, inline_bytes = 4;
  const auto word = [&](const std::string& bytes) { return word_of(bytes, is_big_endian); };
  const std::string entries = block_at(tiff, start + 2, entry_bytes * word(block_at(tiff, start, 2)));
  if (!tiff) return {};
  Tags tags;
  for (std::size_t at = 0, room = most_block_bytes; at < entries.size(); at += entry_bytes) {
    const int type = static_cast<int>(word(entries.substr(at + 2, 2)));
    const std::size_t size = Tag::size_of(type) * word(entries.substr(at + 4, 4));
    if (size == 0 || (size > inline_bytes && size > room)) continue;
    std::string bytes = entries.substr(at + 8, std::min(size, inline_bytes));
    if (size > inline_bytes) {
      room -= size;
      bytes = block_at(tiff, word(bytes), size);
      if (!tiff) continue;
    }
    tags[static_cast<int>(word(entries.substr(at, 2)))] =
        Tag::from_file(static_cast<Tag::Type>(type), bytes, is_big_endian);
  }
  return tags;
}

}  // namespace

Metadata read_exif(std::istream& tiff) {
  const std::string header = block_at(tiff, 0, 8);
  const bool is_big_endian = header.starts_with(std::string_view("MM\0*", 4));
  if (!is_big_endian && !header.starts_with("II*")) return {};
  Metadata metadata;
  metadata.main = directory_at(tiff, word_of(header.substr(4), is_big_endian), is_big_endian);
  for (const auto& [pointer, tags] :
       {std::pair{tag::exif_directory, &metadata.exif}, {tag::gps_directory, &metadata.gps}}) {
    const auto entry = metadata.main.extract(pointer);
    if (entry && entry.mapped().type == Tag::uint32)
      *tags = directory_at(tiff, static_cast<std::size_t>(entry.mapped().numbers().front()), is_big_endian);
  }
  return metadata;
}

Metadata read_exif(const std::string& block) {
  std::istringstream tiff(block);
  return read_exif(tiff);
}

Metadata read_jpeg_exif(std::istream& file) {
  constexpr std::size_t first_marker = 0xFFC0, start_of_scan = 0xFFDA, application_1 = 0xFFE1;
  constexpr std::string_view signature("Exif\0\0", 6);
  if (block_at(file, 0, 2) != "\xFF\xD8") return {};
  for (std::size_t at = 2;;) {
    const std::size_t marker = word_of(block_at(file, at, 2)), length = word_of(block_at(file, at + 2, 2));
    if (marker < first_marker || marker == start_of_scan || length < 2) return {};
    if (marker == application_1) {
      const std::string body = block_at(file, at + 4, length - 2);
      if (body.starts_with(signature)) return read_exif(body.substr(signature.size()));
    }
    at += 2 + length;
  }
}

Metadata read_png_exif(std::istream& file) {
  if (block_at(file, 0, 4) != "\x89PNG") return {};
  Metadata metadata;
  std::map<std::string, Tag> texts;
  for (std::size_t at = 8;;) {
    const std::size_t length = word_of(block_at(file, at, 4));
    const std::string kind = block_at(file, at + 4, 4);
    if (kind == "IDAT" || kind[0] == '\0') break;
    const std::string body = block_at(file, at + 8, std::min(length, most_block_bytes));
    if (kind == "eXIf") metadata = read_exif(body);
    if (const std::size_t end = body.find('\0'); kind == "tEXt" && end != std::string::npos)
      texts[body.substr(0, end)] = Tag::of_text(body.substr(end + 1));
    at += 12 + length;
  }
  if (texts.contains("Software")) metadata.main[tag::software] = texts["Software"];
  if (texts.contains("Model")) metadata.main[tag::model] = texts["Model"];
  if (texts.contains("Exif:DateTimeOriginal")) metadata.exif[tag::date_taken] = texts["Exif:DateTimeOriginal"];
  return metadata;
}

}  // namespace unclip::files
