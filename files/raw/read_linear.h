#pragma once

#include <filesystem>

#include "files/raw/limits.h"
#include "files/raw/raw.h"

namespace unclip::files {

/// Reads an EXR or TIFF file of floats as if from a camera that sees its primaries, with white at 1. Where its ICC
/// profile has a curve, the values are made linear, and `clip_levels` with them. Throws as `read_raw` does.
Raw read_linear(const std::filesystem::path& path, Rgb& clip_levels, const Admission& admit = {});

/// Red, green, blue.
Plane<std::uint8_t> full_colour_filter();

/// Scales `exact`, and the levels with it, by the power of two that best fills 16 bits, and rounds it down into
/// `counts`. Infinity, to which a bright light overflows in half floats, becomes the highest finite value. Throws
/// std::runtime_error for NaN.
void count_floats(Raw& raw);

}  // namespace unclip::files
