#pragma once

#include <map>

#include "pipeline/analysis.h"
#include "pipeline/stages/gain_field.h"

namespace unclip::pipeline {

/// Renders one analysis at reduced sizes. It sums the rebuilt light into cells for each octave of scales when that is
/// first asked for, and keeps them.
class Previewer {
 public:
  /// `channels` is that of the analysed frame.
  explicit Previewer(int channels) : is_full_colour_(channels > 1) {}

  /// Rebuilds in place the readings that have been averaged over `scale` photosites each way. The first is pixel (x, y)
  /// of the downscaled frame. `gains` may be null.
  void raise(Device& device, const Analysis& analysis, const GainField* gains, const Look& look, float scale, int x,
             int y, DevicePlane& averages);

 private:
  bool is_full_colour_;
  Buffer<int> tile_numbers_;                  // for each tile of the frame, its place among the analysis's, or -1
  std::map<int, Buffer<PreviewCell>> cells_;  // by their side
};

}  // namespace unclip::pipeline
