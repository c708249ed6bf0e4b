#include "kernels/runtime/opencl/cache.h"

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>

#include "kernels/runtime/cache_folder.h"

namespace unclip::runtime {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file = 256 << 20;  // bytes

// FNV-1a, which `hash` continues.
std::uint64_t digest(std::string_view bytes, std::uint64_t hash = 0xcbf29ce484222325) {
  for (const unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

// A file's first line. Drivers trust a binary, and may crash on one that is damaged or meant for another.
std::string seal(std::string_view recipe, std::string_view binary) {
  return std::to_string(digest(binary, digest(recipe))) + '\n';
}

// Empty for a user without a home.
fs::path file_for(std::string_view recipe) {
  return cache_folder().empty() ? fs::path() : cache_folder() / (std::to_string(digest(recipe)) + ".bin");
}

}  // namespace

std::string load_binary(std::string_view recipe) {
  const fs::path path = file_for(recipe);
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error || size > largest_file) return {};

  std::string contents(size, '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents));
  const std::string binary = contents.substr(contents.find('\n') + 1);
  return contents == seal(recipe, binary) + binary ? binary : "";
}

void store_binary(std::string_view recipe, std::string_view binary) {
  const fs::path path = file_for(recipe);
  if (path.empty() || binary.empty()) return;
  const fs::path temporary = path.string() + '.' + std::to_string(std::random_device()());
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  std::ofstream file(temporary, std::ios::binary);
  file << seal(recipe, binary) << binary;
  file.close();
  if (file) fs::rename(temporary, path, ignored);
  fs::remove(temporary, ignored);
}

}  // namespace unclip::runtime
