#pragma once

#include "files/colour.h"

// Each of these is a Scene (files/raw/simulated_sensor.h) for a frame of 3:2.

namespace unclip::scenes {

/// Six glossy balls, each of which clips in its own colour.
files::Rgb coloured_balls(float x, float y);

/// One texture in all three channels, under a slowly changing colour: the case that guiding is made for.
files::Rgb correlated_channels(float x, float y);

/// A texture of its own in each channel: the case where guiding has nothing to go by.
files::Rgb random_channels(float x, float y);

/// Blue sky with a bright cloud.
files::Rgb cloudy_sky(float x, float y);

/// A low sun, cut into many pieces by dark branches.
files::Rgb sun_behind_branches(float x, float y);

/// Paper lanterns at dusk.
files::Rgb lanterns(float x, float y);

/// The sun sets between mountains, over a lake.
files::Rgb lake_at_sunset(float x, float y);

}  // namespace unclip::scenes
