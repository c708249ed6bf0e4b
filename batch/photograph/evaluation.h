// Judges the method on a photograph whose truth is known: it is clipped lower than its sensor did, and rebuilt.
#pragma once

#include <optional>

#include "batch/photograph/library.h"

namespace unclip::batch {

/// How far a result is from the truth, where the trial clipped. A cell is the smallest square that holds every colour.
struct Errors {
  double stops = 0;  ///< the RMS of log2(result / truth) over the clipped photosites
  double hue = 0;    ///< the mean angle between a cell's balanced colour and the true one, in degrees
  double tint = 0;   ///< the mean error of green against the geometric mean of red and blue, in stops
};

struct Trial {
  float level;  ///< at which it clipped, in counts above black
  files::Mosaic clipped, rebuilt;
  Errors of_clipped, of_neutral_fill, of_rebuilt;
};

/// Clips `share` of the photosites of `truth`, the photograph's mosaic. Those that the sensor itself clipped are left
/// out of the errors. Gives nothing when they are so many that too little remains to judge.
std::optional<Trial> run_trial(const library::Device& device, const files::Photograph& photograph,
                               const files::Mosaic& truth, double share, const Settings& settings);

}  // namespace unclip::batch
