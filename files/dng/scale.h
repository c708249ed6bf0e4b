// Every editor cuts a DNG at its white level, so an output needs a higher one than its input had. This file decides how
// much higher, and whether 16-bit integers can hold the result without losing a measured count.
#pragma once

#include <limits>
#include <optional>

#include "files/raw/raw.h"

namespace unclip::files {

enum class Depth { integer_16, float_32 };

/// What the user may ask of a DNG. What is left open is chosen for each frame.
struct ScaleWishes {
  std::optional<Depth> depth{};
  std::optional<float> headroom{};  ///< in stops
};

/// How high a frame reaches before it is rebuilt.
struct Reach {
  float saturation = 0;  ///< the highest clip level, in counts above black; 0 when nothing is clipped
  float gain = 1;        ///< the most by which lens shading, baked in or left to the editor, raises it
};

/// What an output has room for.
struct Room {
  Depth depth;
  float ceiling;  ///< that rebuilt values must stay under, in counts above black before any gain; 0 for none
  float highest_peak = std::numeric_limits<float>::infinity();  ///< that a scale may be asked to hold, after any gain
};

/// Unless the wishes force it, no measured count is lost: rebuilt values give way, or the file holds floats.
Room plan_room(const Raw& raw, Reach reach, ScaleWishes wishes);

/// The headroom, in stops, that serves every frame with this reach: what integers have room for, or else three stops.
float common_headroom(const Raw& raw, Reach reach, std::optional<Depth> depth);

/// How a DNG stores a mosaic.
struct Scale {
  Depth depth = Depth::integer_16;
  float span = 0;       ///< the value that becomes white, in counts above black
  float gain = 1;       ///< from counts to stored numbers. At 1, integers keep the input's counts and its black.
  float headroom = 0;   ///< stops from the input's white up to this one
  float bits_lost = 0;  ///< of the measured counts' precision; at 0 they can be recovered exactly
};

/// The scale that holds values up to `peak`, in counts above black, and has no more headroom than that takes.
Scale scale_for_peak(const Raw& raw, float peak, Depth depth);

Scale scale_for_headroom(const Raw& raw, float stops, Depth depth);

}  // namespace unclip::files
