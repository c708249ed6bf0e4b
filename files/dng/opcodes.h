// A DNG has three lists of opcodes. Its reader applies the first to the values as they are stored, the second after it
// has mapped black and white to 0 and 1, and the third after demosaicing. All functions here throw std::runtime_error
// for an opcode that is damaged.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "files/dng/correction.h"

namespace unclip::files {

struct Opcode {
  // clang-format off
  enum Number : std::uint32_t {
    warp_rectilinear = 1, warp_fisheye, fix_vignette_radial, fix_bad_pixels_constant, fix_bad_pixels_list, trim_bounds,
    map_table, map_polynomial, gain_map, delta_per_row, delta_per_column, scale_per_row, scale_per_column,
    warp_rectilinear_2
  };
  // clang-format on

  /// As the specification spells it.
  std::string name() const;

  std::uint32_t number;
  std::string bytes;  ///< all of them, from its number on
};

std::vector<Opcode> split_opcodes(std::string_view list);
std::string join_opcodes(const std::vector<Opcode>& opcodes);

/// Nothing for an opcode that moves pixels or mends them. The image measures `width` × `height` pixels.
std::optional<Correction> correction_of(const Opcode& opcode, int width, int height);

/// The photosites that an opcode declares bad: those that read `constant`, and those in `areas`.
struct BadPhotosites {
  std::optional<std::uint32_t> constant;
  std::vector<Rectangle> areas;
};

/// Nothing for any other opcode.
std::optional<BadPhotosites> bad_photosites_of(const Opcode& opcode);

}  // namespace unclip::files
