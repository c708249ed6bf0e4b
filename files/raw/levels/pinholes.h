#pragma once

#include <cstdint>

#include "files/raw/levels/levels.h"

namespace unclip {

/// On some sensors, many photosites fill up a few percent short of the level at which the others clip. Left alone, they
/// would be black specks all over a rebuilt highlight. When a frame shows this, raises the photosites that lie
/// just under the level and beside clipped ones to the level. Gives their number, which is 0 for most sensors.
std::int64_t fill_pinholes(Raw& raw, const Levels& levels);

}  // namespace unclip
