// What all stages share: the axes of colour, and the steps of descent.

// Four steps of descent whose reciprocals are the Chebyshev nodes of the spectrum go as far as a dozen equal ones.
CONSTANT float chebyshev_nodes[4] = {0.691F, 0.038F, 0.309F, 0.962F};

FUNCTION float chebyshev_step(int sweep, float least_eigenvalue, float greatest_eigenvalue) {
  return 1 / blend(least_eigenvalue, greatest_eigenvalue, chebyshev_nodes[sweep % 4]);
}

// By masks, since a compiler turns repeated choices by one colour into branches, and then cannot vectorise.
FUNCTION float channel(Rgb rgb, int colour) {
  const int red = as_int(rgb.red), if_green = -(colour & 1), if_blue = -(colour >> 1);
  return as_float(red ^ ((red ^ as_int(rgb.green)) & if_green) ^ ((red ^ as_int(rgb.blue)) & if_blue));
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
