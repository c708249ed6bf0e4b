#pragma once

#include <filesystem>
#include <optional>

#include "files/dng/scale.h"
#include "files/raw/levels.h"
#include "files/raw/limits.h"

namespace unclip::files {

/// A raw file that is ready for reconstruction: its saturated photosites are those at or above their clip level.
struct Photograph {
  /// Finds the clip levels, unless `given` has them. Throws as `settle_clip_levels` does.
  explicit Photograph(Raw frame, const std::optional<Rgb>& given = {}, int threads = 1);

  Reach reach() const;

  Raw raw;
  ClipLevels levels;
};

/// Reads EXR and TIFF by their suffix, and anything else as `read_raw` does. The former need `clip_levels`, which may
/// be changed as `read_linear` says. `admit` sees the size before any pixel is decoded.
Raw read_input(const std::filesystem::path& path, std::optional<Rgb>& clip_levels, const Admission& admit = {},
               int threads = 1);

/// `read_input`, and then the clip levels.
Photograph read_photograph(const std::filesystem::path& path, std::optional<Rgb> clip_levels = {},
                           const Admission& admit = {}, int threads = 1);

}  // namespace unclip::files
