#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "files/colour.h"
#include "files/dng/correction.h"
#include "files/raw/black.h"
#include "files/tiff/tags.h"
#include "pipeline/plane.h"

namespace unclip::files {

/// A camera's colour under one illuminant, as the DNG specification describes it.
struct Calibration {
  int illuminant = illuminant_d65;
  Matrix xyz_to_camera{};
  std::optional<Matrix> unit_correction{};  ///< from the model's reference camera to this one
  std::optional<Matrix> forward{};          ///< from white-balanced camera RGB to XYZ
};

/// What an editor needs to know of a photograph besides its photosites.
struct Camera {
  std::string make, model;
  std::string unique_model;  ///< the name under which editors keep their profiles
  int orientation = 1;       ///< as in EXIF
  float pixel_aspect = 1;    ///< a photosite's width over its height
  Rgb neutral = {1, 1, 1};   ///< what grey reads, relative to green
  Rgb analog_balance = {1, 1, 1};
  std::vector<Calibration> calibrations;  ///< one or two
  float baseline_exposure = 0;            ///< in stops
};

/// The opcodes that a DNG leaves to whoever develops it.
struct Opcodes {
  std::vector<Correction> gains;    ///< those that multiply, as against the shading of a lens
  std::vector<std::string> others;  ///< by name
  bool maps_values = false;         ///< whether one of the others depends on the scale of the values
};

/// A photograph as it was recorded: a Bayer or X-Trans mosaic, or a frame in full colour. The rows of the latter hold
/// red, green and blue in turn, as if behind a filter array of 3 × 1, and it has no margins. Patterns start at the
/// corner of `visible`.
struct Raw {
  int channels = 1;                     ///< values for each pixel: 1 or 3
  Plane<std::uint16_t> counts;          ///< the whole sensor frame, black included
  Plane<float> exact;                   ///< of a file of floats, the same before rounding down; otherwise empty
  float count_value = 1;                ///< one count in the file's own numbers: a power of two
  Rectangle visible;                    ///< the part of `counts` that light reaches
  Rectangle crop;                       ///< the pixels that the photographer framed, relative to `visible`
  std::optional<Rectangle> whole_crop;  ///< all that the camera could show, where `crop` is a narrower shape
  Plane<std::uint8_t> filter;           ///< one period: 0 red, 1 green, 2 blue
  Black black;
  float white = 0;               ///< as declared, in counts: the sensor often saturates lower
  Rgb white_shares = {1, 1, 1};  ///< in full colour, each channel's way from black to its own white, over `span()`
  Camera camera;
  Metadata metadata;  ///< the tags that an output carries over
  Opcodes opcodes;
  std::vector<float>
      preview_tones;        ///< the luminance of the camera's preview at evenly spaced quantiles, if it has one
  bool is_exposed = false;  ///< whether middle grey lies at 0.18 of white, as it does in a picture but not on a sensor
  std::vector<std::string> warnings;  ///< what reading had to assume or leave out

  int width() const { return visible.width / channels; }
  bool has_floats() const { return exact.width() > 0; }
  /// The counts from black to the declared white.
  float span() const { return white - black.highest(); }
  float black_of(int colour) const { return black.highest(filter, colour); }
  /// The declared white of one colour, in counts.
  float white_of(int colour) const { return channels == 1 ? white : black_of(colour) + white_shares[colour] * span(); }
};

}  // namespace unclip::files
