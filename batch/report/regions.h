// What a report says of the rebuilt regions. `clipped_channels` counts the channels that clip around each photosite.
#pragma once

#include <string>
#include <vector>

#include "files/raw/photograph.h"

namespace unclip::batch {

/// A square of at most `side` on each of the `count` largest regions, relative to the visible area. It lies on the rim
/// of a region that it cannot hold, since a fault shows there.
std::vector<Rectangle> find_close_ups(const files::Raw& raw, const Plane<float>& clipped_channels, int side, int count);

/// The reasons why the result deserves a look, as sentences.
std::vector<std::string> find_doubts(const files::Photograph& photograph, const Plane<float>& clipped_channels);

}  // namespace unclip::batch
