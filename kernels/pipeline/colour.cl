// Arithmetic that all stages share. It rounds alike on every device, and vectorises.

// log x = 2 artanh((m - 1) / (m + 1)) + e log 2, for x = m 2^e with m within a factor of root 2 of 1.
FUNCTION float logarithm(float x) {
  const int exponent = (as_int(x) - as_int(0.70710678F)) >> 23;
  const float mantissa = as_float(as_int(x) - exponent * (1 << 23));
  const float s = (mantissa - 1) / (mantissa + 1), square = s * s;
  return s * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)))) + (float)exponent * 0.69314718F;
}

// exp x = 2^n exp r, with r within half of log 2, by its Taylor series.
FUNCTION float exponential(float x) {
  x = clamp(x, -80.0F, 80.0F);
  const int biased = (int)(x * 1.44269504F + 127.5F);
  const float r = x - (float)(biased - 127) * 0.69314718F;
  const float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
  return (1 + r * (1 + r * (0.5F + r * tail))) * as_float(biased << 23);
}

FUNCTION float squared(float x) { return x * x; }
FUNCTION float blend(float from, float to, float share) { return from + (to - from) * share; }

// From 0 at 0 to 1 at 1, flat at both ends.
FUNCTION float ease(float x) {
  x = clamp(x, 0.0F, 1.0F);
  return x * x * (3 - 2 * x);
}

// Four steps of descent whose reciprocals are the Chebyshev nodes of the spectrum go as far as a dozen equal ones.
CONSTANT float chebyshev_nodes[4] = {0.691F, 0.038F, 0.309F, 0.962F};

FUNCTION float chebyshev_step(int sweep, float least_eigenvalue, float greatest_eigenvalue) {
  return 1 / blend(least_eigenvalue, greatest_eigenvalue, chebyshev_nodes[sweep % 4]);
}

FUNCTION float channel(Rgb rgb, int colour) {
  const float red_or_green = colour == 0 ? rgb.red : rgb.green, blue = rgb.blue;
  return colour == 2 ? blue : red_or_green;
}

FUNCTION float brightest(Rgb rgb) { return max(max(rgb.red, rgb.green), rgb.blue); }

// The logarithm of a channel is brightness + warmth warmth_axis + tint tint_axis. The axes are orthonormal: red against
// blue, and green against magenta.
FUNCTION float warmth_axis(int colour) { return (float)(1 - colour) * 0.70710678F; }
FUNCTION float tint_axis(int colour) { return colour == 1 ? 0.81649658F : -0.40824829F; }
FUNCTION float chroma_offset(float warmth, float tint, int colour) {
  return warmth * warmth_axis(colour) + tint * tint_axis(colour);
}

FUNCTION float warmth_of(Rgb u) { return (u.red - u.blue) * warmth_axis(0); }
FUNCTION float tint_of(Rgb u) { return u.green * tint_axis(1) + (u.red + u.blue) * tint_axis(0); }

FUNCTION Rgb log_clip_levels(Frame frame) {
  const Rgb levels = {logarithm(frame.clip.red * frame.gain.red), logarithm(frame.clip.green * frame.gain.green),
                      logarithm(frame.clip.blue * frame.gain.blue)};
  return levels;
}

// The least brightness that clips all three channels in this hue.
FUNCTION float saturated_brightness(Rgb log_clip, float warmth, float tint) {
  return max(max(log_clip.red - chroma_offset(warmth, tint, 0), log_clip.green - chroma_offset(warmth, tint, 1)),
             log_clip.blue - chroma_offset(warmth, tint, 2));
}
