#pragma once

#include <string>
#include <vector>

#include "files/finish/tone.h"
#include "files/raw/mosaic.h"

namespace unclip::batch {

/// How large the pictures of a card are, in pixels.
struct PictureSizes {
  /// Those that keep a page of so many cards light.
  static PictureSizes for_cards(std::size_t cards);

  int whole;  ///< the longer side
  int close_up, close_ups;
};

/// JPEG files of one place, at one pixel for each photosite.
struct CloseUp {
  std::string left, right;
  int side;
};

/// JPEG files for one card of a page: two to slide between, and one beside them.
struct Pictures {
  std::string left, right, beside;
  float stops;  ///< by which the pair is stored darker, so as to hold its highlights
  std::vector<CloseUp> close_ups{};
};

/// The pair has a pure power for its curve, so that a browser's brightness filter is a change of exposure.
inline constexpr float page_gamma = 2.2F;

/// `left` and `right` are yet to be turned upright.
Pictures encode_pictures(const files::Light& left, const files::Light& right, int orientation,
                         const files::Picture& beside);

/// A photograph as it was recorded and as it is rebuilt. The close-ups of both are finished with the tone of the
/// latter.
Pictures draw_before_and_after(const files::Raw& raw, const files::Mosaic& rebuilt,
                               const Plane<float>& clipped_channels, const files::Look& look, const PictureSizes& sizes,
                               int threads);

}  // namespace unclip::batch
