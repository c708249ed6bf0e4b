#pragma once

#include <filesystem>
#include <optional>

#include "files/raw/levels/levels.h"
#include "files/raw/limits.h"

namespace unclip {

/// A raw file that is ready for reconstruction: its saturated photosites are those at or above their colour's level.
struct Photograph {
  Raw raw;
  Levels levels;
};

/// Finds the levels, unless `clip_levels` gives them. Throws as `levels_at` does.
Photograph with_levels(Raw raw, const std::optional<Rgb>& clip_levels = {});

/// EXR and TIFF by their suffix, and otherwise `read_raw`. `admit` sees the size before any pixel is decoded.
Raw read_input(const std::filesystem::path& path, bool has_clip_levels, const Admission& admit = {});

/// `read_input`, and then `with_levels`.
Photograph read_photograph(const std::filesystem::path& path, const std::optional<Rgb>& clip_levels = {});

}  // namespace unclip
