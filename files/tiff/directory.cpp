#include "files/tiff/directory.h"

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

namespace unclip::files {
namespace {

constexpr std::size_t entry_bytes = 12;

std::string bytes_at(std::istream& file, std::size_t offset, std::size_t size) {
  std::string bytes(size, '\0');
  file.seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), static_cast<std::streamsize>(size));
  return bytes;
}

std::size_t number_of(const std::string& bytes, bool is_big_endian = false) {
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

// The packet and a longer copy of the directory go at the end, so that nothing has to move.
void add_xmp(const std::filesystem::path& path, const std::string& packet) {
  std::fstream file(path, std::ios::binary | std::ios::in | std::ios::out);
  const std::size_t end = (file_size(path) + 1) / 2 * 2, directory = (end + packet.size() + 1) / 2 * 2;
  if (bytes_at(file, 0, 3) != "II*" || directory > UINT32_MAX - UINT16_MAX) return;
  const std::size_t start = number_of(bytes_at(file, 4, 4));
  std::map<std::size_t, std::string> entries;
  for (std::size_t i = 0, count = number_of(bytes_at(file, start, 2)); i < count; ++i) {
    const std::string entry = bytes_at(file, start + 2 + i * entry_bytes, entry_bytes);
    entries[number_of(entry.substr(0, 2))] = entry;
  }
  entries[tag::xmp].clear();
  for (const std::size_t word : {std::size_t{tag::xmp + (Tag::uint8 << 16)}, packet.size(), end})
    append_little_endian(entries[tag::xmp], word, 4);

  std::string tail = packet + std::string(packet.size() % 2, '\0'), pointer;
  append_little_endian(tail, entries.size(), 2);
  for (const auto& [number, entry] : entries) tail += entry;
  append_little_endian(tail, 0, 4);
  append_little_endian(pointer, directory, 4);
  file.seekp(static_cast<std::streamoff>(end)) << tail;
  if (!(file.seekp(4) << pointer << std::flush)) throw std::runtime_error(std::strerror(errno));
}

}  // namespace unclip::files
