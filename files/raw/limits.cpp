#include "files/raw/limits.h"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace unclip::files {

void require_within_limits(const Size& size) {
  if (std::max(size.width, size.height) > longest_side || size.pixels() > most_pixels)
    throw std::runtime_error(too_large);
}

// The decoders give one and the same error for all of these.
void require_readable(const std::filesystem::path& path) {
  std::error_code error;
  const auto size = std::filesystem::file_size(path, error);
  if (error) throw std::runtime_error(error.message());
  if (size == 0) throw std::runtime_error("the file is empty");
  if (access(path.c_str(), R_OK) != 0) throw std::runtime_error(std::strerror(errno));
}

}  // namespace unclip::files
