#pragma once

#include <filesystem>
#include <fstream>
#include <optional>
#include <string>

namespace unclip::files {

/// The whole of a sidecar or of an editor's settings. Nothing when it cannot be read, or is too large to be one.
inline std::optional<std::string> read_small_file(const std::filesystem::path& path) {
  constexpr std::uintmax_t most_bytes = 64 << 20;
  std::error_code error;
  const std::uintmax_t size = file_size(path, error);
  if (error || size > most_bytes) return std::nullopt;
  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), static_cast<std::streamsize>(size))) return std::nullopt;
  return text;
}

}  // namespace unclip::files
