#pragma once

#include <cstdint>
#include <vector>

#include "pipeline/plane.h"

namespace unclip::files {

/// What one of DNG's opcodes does to each value of an area. Phones, for one, undo the shading of their lenses so.
struct Correction {
  enum Kind { multiply, add, map };

  Kind kind = multiply;
  Rectangle area;                       ///< in pixels; empty for the whole image
  int first_channel = 0, channels = 3;  ///< that it applies to
  int row_step = 1, column_step = 1;    ///< from one pixel that it applies to, to the next
  bool follows_demosaic = false;        ///< if so, its channels are colours even in a mosaic

  // To multiply or to add: a grid of terms, which is interpolated bilinearly.
  double top = 0, left = 0;                    ///< where its first point lies, as shares of the image
  double row_spacing = 0, column_spacing = 0;  ///< of its points, likewise
  std::vector<Plane<float>> terms;             ///< for each channel; the last serves those that remain

  // To map: a table of 65,536 results, or else a polynomial.
  std::vector<float> table;
  std::vector<double> coefficients;
  float table_scale = 1;  ///< the table's steps for each unit of a value
};

/// `values` is a whole image with `channels` values for each pixel. Nothing is cut off at white.
void apply(const Correction& correction, Plane<float>& values, int channels, const Plane<std::uint8_t>& filter);

}  // namespace unclip::files
