#include "files/tiff/directory.h"

#include <fstream>

namespace unclip::files {
namespace {

constexpr std::size_t entry_bytes = 12;

std::string bytes_at(std::istream& file, std::size_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

std::size_t number_of(const std::string& bytes, bool is_big_endian) {
  return static_cast<std::size_t>(
      Tag::from_file(bytes.size() == 2 ? Tag::uint16 : Tag::uint32, bytes, is_big_endian).numbers().front());
}

}  // namespace

Tags read_first_directory(const std::filesystem::path& path) {
  constexpr std::size_t inline_bytes = 4, longest_tag = 1024;
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](std::size_t offset, std::size_t size) { return bytes_at(file, offset, size); };
  const std::string header = read(0, 8);
  const bool is_big_endian = header.starts_with("MM");
  if (!is_big_endian && !header.starts_with("II")) return {};
  const auto number = [&](const std::string& bytes) { return number_of(bytes, is_big_endian); };

  const std::size_t start = number(header.substr(4));
  const std::string entries = read(start + 2, entry_bytes * number(read(start, 2)));
  Tags tags;
  for (std::size_t at = 0; file && at < entries.size(); at += entry_bytes) {
    const int type = static_cast<int>(number(entries.substr(at + 2, 2)));
    const std::size_t size = Tag::size_of(type) * number(entries.substr(at + 4, 4));
    if (size == 0 || size > longest_tag) continue;
    const std::string field = entries.substr(at + 8, inline_bytes);
    tags[static_cast<int>(number(entries.substr(at, 2)))] =
        Tag::from_file(static_cast<Tag::Type>(type),
                       size <= inline_bytes ? field.substr(0, size) : read(number(field), size), is_big_endian);
  }
  return file ? tags : Tags();
}

}  // namespace unclip::files
