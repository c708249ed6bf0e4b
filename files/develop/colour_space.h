#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "files/colour.h"

namespace unclip::files {

/// CIE x and y of red, green, blue and white.
using Chromaticities = std::array<float, 8>;

struct ColourSpace {
  std::string_view name, title;
  Chromaticities chromaticities;
  float gamma;  ///< of its 8-bit files; 0 for the curve of sRGB
};

/// sRGB first.
inline constexpr std::array<ColourSpace, 5> colour_spaces = {{
    {"srgb", "sRGB", {0.64F, 0.33F, 0.3F, 0.6F, 0.15F, 0.06F, 0.3127F, 0.329F}, 0},
    {"p3", "Display P3", {0.68F, 0.32F, 0.265F, 0.69F, 0.15F, 0.06F, 0.3127F, 0.329F}, 0},
    {"adobe", "Adobe RGB (1998) compatible", {0.64F, 0.33F, 0.21F, 0.71F, 0.15F, 0.06F, 0.3127F, 0.329F}, 563 / 256.0F},
    {"rec2020", "Rec. 2020", {0.708F, 0.292F, 0.17F, 0.797F, 0.131F, 0.046F, 0.3127F, 0.329F}, 2.4F},
    {"acescg", "ACEScg", {0.713F, 0.293F, 0.165F, 0.83F, 0.128F, 0.044F, 0.32168F, 0.33767F}, 2.2F},
}};

/// Takes (1, 1, 1) to the white, with a luminance of 1.
Matrix rgb_to_xyz(const Chromaticities& chromaticities);

enum class Encoding { linear, display };

std::string icc_profile(const ColourSpace& space, Encoding encoding);

/// Nothing unless it is a profile with three primaries.
std::optional<Chromaticities> chromaticities_of(const std::string& icc_profile);

/// The curves by which an ICC profile turns stored values into light.
class ToneCurves {
 public:
  /// Nothing when the profile has no such curves, or straight ones.
  static std::optional<ToneCurves> of(const std::string& icc_profile);

  /// Negative values are mirrored.
  float decode(int colour, float value) const;

 private:
  std::shared_ptr<void> profile_;
  std::array<const void*, 3> curves_{};  // which the profile owns
};

}  // namespace unclip::files
