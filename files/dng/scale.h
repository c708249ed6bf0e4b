#pragma once

#include "files/raw/levels/levels.h"
#include "files/raw/raw.h"

namespace unclip {

enum class Depth { integer_16, float_32 };

/// How a DNG stores a mosaic: stored = black + gain × value. Every editor cuts at `white`.
struct Scale {
  Depth depth = Depth::integer_16;
  float gain = 1;
  int black = 0;
  int white = 0;
  float headroom = 0;   ///< stops from the input's white up to this one
  float bits_lost = 0;  ///< of the measured counts' precision; at 0 they can be recovered exactly
};

/// The scale that holds values up to `peak`, in counts above black, and has no more headroom than that takes.
/// Where 16 bits have the room, it only raises the white level and leaves every count as it is.
Scale choose_scale(const Raw& raw, float peak, Depth depth);

/// The peak for which `choose_scale` gives this many stops of headroom.
float peak_for_headroom(const Raw& raw, float stops);

/// The highest rebuilt value that a 16-bit file should hold, in counts above black: about three stops over saturation.
/// It lies above every level.
float ceiling_for_16_bits(const Raw& raw, const Levels& levels);

/// What saturation rises to when a roll-off is undone, in counts above black; 0 for a gain of 1.
float highest_straightened(const Raw& raw, const Levels& levels, float rolloff_gain);

}  // namespace unclip
