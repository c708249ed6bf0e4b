#include "files/digest.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <memory>

namespace unclip::files {
namespace {

std::string hexadecimal(XXH128_hash_t hash) { return fmt::format("{:016x}{:016x}", hash.high64, hash.low64); }

}  // namespace

std::string digest_of(std::string_view bytes) { return hexadecimal(XXH3_128bits(bytes.data(), bytes.size())); }

std::string digest_of_file(const std::filesystem::path& path) {
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::ifstream file(path, std::ios::binary);
  std::string block(256 << 10, '\0');
  while (file.read(block.data(), std::ssize(block)).gcount() > 0)
    XXH3_128bits_update(state.get(), block.data(), file.gcount());
  if (!file.eof()) throw std::runtime_error(std::strerror(errno));
  return hexadecimal(XXH3_128bits_digest(state.get()));
}

}  // namespace unclip::files
