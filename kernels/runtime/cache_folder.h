#pragma once

#include <cstdlib>
#include <filesystem>

namespace unclip {

/// Where the project keeps what it can make again, such as compiled kernels. It is empty for a user without a home. The
/// XDG specification ignores relative paths.
inline std::filesystem::path cache_folder() {
  const std::filesystem::path name = "unclip";
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache && *cache == '/') return cache / name;
  if (const char* home = std::getenv("HOME"); home && *home == '/') return home / (".cache" / name);
  if (const char* windows = std::getenv("LOCALAPPDATA"); windows && *windows) return windows / name;
  return {};
}

}  // namespace unclip
