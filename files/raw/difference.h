#pragma once

#include <cstdint>

#include "files/pictures/picture.h"
#include "files/raw/mosaic.h"

namespace unclip::files {

/// How two reconstructions of one frame differ. The tolerance at a photosite is 0.1% of the reference plus one count.
struct Difference {
  float largest = 0;                  ///< in counts
  double mean = 0;                    ///< in counts, over all photosites
  std::int64_t beyond_tolerance = 0;  ///< photosites, among them any that is not finite
};

Difference measure_difference(const Mosaic& reference, const Mosaic& other);

/// Black where the two are equal, brighter grey up to the tolerance, and red beyond it. Each pixel shows the worst of
/// a square of `block` pixels, which have `channels` values.
Picture draw_difference(const Mosaic& reference, const Mosaic& other, int channels, int block);

/// How far a reconstruction is from a known truth.
struct Fidelity {
  double clipped_error = 0;            ///< RMS of log2(reading / truth) over the photosites at white, in stops
  double rebuilt_error = 0;            ///< the same for the reconstruction
  std::int64_t changed_unclipped = 0;  ///< photosites below white that differ from their reading
};

/// For a sensor that saturates at its declared white.
Fidelity measure_fidelity(const Raw& raw, const Mosaic& rebuilt, const Mosaic& truth);

}  // namespace unclip::files
