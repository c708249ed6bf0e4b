// From a brightness and a colour to the light that a clipped photosite should have read, under a look.

FUNCTION Rgb lowered(Rgb logs, Rgb by) {
  const Rgb result = {logs.red - by.red, logs.green - by.green, logs.blue - by.blue};
  return result;
}

// Neutral is the brightness of the channel that clips last; once that one is clipped too, neutral soon rises to where
// every channel can follow.
FUNCTION Rgb flattened(Rgb logs, Rgb log_clip, float dome, float flat_colour) {
  const Rgb room = lowered(log_clip, logs);
  const float last = channel(logs, room.red == brightest(room) ? 0 : room.green == brightest(room) ? 1 : 2);
  const float neutral = max(last, blend(last, brightest(log_clip), min(dome / neutral_ramp, 1.0F)));
  // Red and blue cannot fall below their readings, and green stays between them, or the result would be magenta.
  const float red = max(neutral, min(logs.red, log_clip.red)), blue = max(neutral, min(logs.blue, log_clip.blue));
  const Rgb result = {blend(logs.red, red, flat_colour), blend(logs.green, (red + blue) / 2, flat_colour),
                      blend(logs.blue, blue, flat_colour)};
  return result;
}

// The logarithms of the balanced channels. Flat colour tends to `white`.
FUNCTION Rgb rebuilt_logs(float brightness, float warmth, float tint, Rgb log_clip, Rgb white, Look look) {
  const float saturated = saturated_brightness(log_clip, warmth, tint), dome = max(brightness - saturated, 0.0F);
  brightness = min(brightness + dome * (look.strength - 1), highest_brightness);
  const Rgb logs = {brightness + chroma_offset(warmth, tint, 0), brightness + chroma_offset(warmth, tint, 1),
                    brightness + chroma_offset(warmth, tint, 2)};
  const Rgb flat = flattened(lowered(logs, white), lowered(log_clip, white), dome, look.flat_colour);
  const Rgb result = {flat.red + white.red, flat.green + white.green, flat.blue + white.blue};
  return result;
}

// The factor that keeps `peak` under the ceiling: 1 up to the knee, and with no kink there.
FUNCTION float compression(float peak, float knee, float ceiling) {
  const float excess = max(peak - knee, 0.0F), compressed = knee + excess / (1 + excess / (ceiling - knee));
  return peak > knee ? compressed / peak : 1;
}

// What is the same at every photosite.
typedef struct {
  Frame frame;
  Look look;
  Rgb log_clip, log_gain;
  float knee;  // of the ceiling
} Composer;

FUNCTION Composer composer_for(Frame frame, Look look) {
  const Composer composer = {frame,
                             look,
                             log_clip_levels(frame),
                             {logarithm(frame.gain.red), logarithm(frame.gain.green), logarithm(frame.gain.blue)},
                             clamp(brightest(frame.clip), ceiling_knee * look.ceiling, 0.98F * look.ceiling)};
  return composer;
}

// One pixel's light, in the mosaic's units.
typedef struct {
  Rgb logs;
  float factor;  // that keeps it under the ceiling
  float grain;   // its deviation at the clip level, over that level
} Light;

FUNCTION Light light_of(Composer composer, float brightness, float warmth, float tint) {
  const Rgb balanced = rebuilt_logs(brightness, warmth, tint, composer.log_clip, composer.frame.white, composer.look);
  const Rgb logs = lowered(balanced, composer.log_gain);
  const Light light = {logs, compression(exponential(brightest(logs)), composer.knee, composer.look.ceiling), 0};
  return light;
}

// A photosite that has clipped holds more than the clip level, even where the smooth estimate only just reaches it.
// This follows the mean of that estimate plus noise, given that the sum lies above the level.
FUNCTION float given_clipped(float smooth, float clip, float noise) {
  const float half_excess = (smooth - clip) / 2, variance = squared(clipped_lift * noise * clip) + 1e-20F;
  return clip + half_excess + sqrt(squared(half_excess) + variance / (1 + squared(max(half_excess, 0.0F)) / variance));
}

// The peaks rise to the bits of the highest value that is raised, with the ceiling and without: positive floats are
// ordered as their bits are.
FUNCTION float raised(Composer composer, Light light, float reading, int colour, int* peak, int* uncompressed_peak) {
  const float smooth = exponential(channel(light.logs, colour)) * light.factor,
              clip = channel(composer.frame.clip, colour);
  const float rebuilt = given_clipped(smooth, clip, composer.frame.noise) + light.grain * sqrt(smooth * clip);
  const float result = reading >= clip ? max(reading, min(rebuilt, composer.look.ceiling)) : reading;
  const int if_raised = -(int)(result > reading);
  *peak = max(*peak, as_int(result) & if_raised);
  *uncompressed_peak = max(*uncompressed_peak, as_int(rebuilt / light.factor) & if_raised);
  return result;
}
