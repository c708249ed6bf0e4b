// From light to what a screen shows, one pixel at a time.

FUNCTION float highest_of(Colour colour) { return max(max(colour.red, colour.green), colour.blue); }
FUNCTION float lowest_of(Colour colour) { return min(min(colour.red, colour.green), colour.blue); }

// A channel's distance under the highest is 1 at the gamut's edge. Beyond the knee it is bent so as to approach that.
FUNCTION float channel_in_gamut(float value, float top) {
  const float excess = clamp((1 - gamut_knee - value / top) * (1 / (1 - gamut_knee)), 0.0F, 1e6F);
  return max(value, top * (1 - gamut_knee) * max(1 - excess / sqrt(1 + squared(excess)), 0.0F));
}

FUNCTION Colour into_gamut(Colour colour) {
  const float top = max(highest_of(colour), 1e-12F);
  const Colour inside = {channel_in_gamut(colour.red, top), channel_in_gamut(colour.green, top),
                         channel_in_gamut(colour.blue, top)};
  return inside;
}

// Reinhard's shoulder, which begins with a slope of 1 and reaches 1 at `white`.
FUNCTION float shoulder(float value, float white) {
  value = min(value, white);
  return value * (1 + value * (1 / squared(white))) / (1 + value);
}

FUNCTION float over_plain_knee(float light) { return max(light - plain_knee, 0.0F) * (1 / (1 - plain_knee)); }

FUNCTION float curve(float light, Tone tone) {
  const float foot = tone.is_plain ? min(light, plain_knee) : 0, span = tone.is_plain ? 1 - plain_knee : 1;
  return foot + span * shoulder(tone.is_plain ? over_plain_knee(light) : with_contrast(light),
                                tone.is_plain ? over_plain_knee(tone.white) : with_contrast(tone.white));
}

FUNCTION float hdr_curve(float light, Tone tone) {
  return curve(min(light, hdr_knee), tone) * max(light / hdr_knee, 1.0F);
}

// The square roots of a colour, along the way from a grey of `start` that has this luminance:
//
//     luminance((start + stretch way)²) = wanted,   for the least stretch
FUNCTION Colour roots_along(float start, Colour way, float wanted, Screen screen) {
  const Colour squares = {squared(way.red), squared(way.green), squared(way.blue)};
  const float linear = start * luminance_of(way, screen), change = wanted - squared(start);
  const float root = sqrt(max(squared(linear) + luminance_of(squares, screen) * change, 0.0F));
  const float stretch = fabs(change) / (fabs(linear) + root + 1e-20F);
  const Colour roots = {start + stretch * way.red, start + stretch * way.green, start + stretch * way.blue};
  return roots;
}

FUNCTION Colour lowered(Colour colour, float amount) {
  const Colour lower = {colour.red - amount, colour.green - amount, colour.blue - amount};
  return lower;
}

// A curve on each channel takes bright colours to white, and never shows more light as darker. But it turns orange to
// yellow. This keeps the luminance of `curved`, and takes the hue from `light`. It also keeps the lowest channel,
// unless the highest would then come too near to white: there the colour pales instead.
FUNCTION Colour with_hue_of(Colour light, Colour curved, Screen screen) {
  const Colour roots = {sqrt(light.red), sqrt(light.green), sqrt(light.blue)};
  const float luminance = luminance_of(curved, screen), peak = highest_of(curved);
  const Colour vivid = roots_along(sqrt(lowest_of(curved)), lowered(roots, lowest_of(roots)), luminance, screen);
  const float top = min(highest_of(vivid), sqrt(max(blend(peak, 1, vivid_room), peak)));
  const Colour held = roots_along(top, lowered(roots, highest_of(roots)), luminance, screen);
  const Colour shown = {squared(max(held.red, 0.0F)), squared(max(held.green, 0.0F)), squared(max(held.blue, 0.0F))};
  return shown;
}

// The stops by which a pixel with this surround is darkened. It sets in over the first stop, and levels off.
FUNCTION float pull_at(float surround, Tone tone) {
  const float wanted = tone.pull_slope * (squared(clamp(surround, 0.0F, 1.0F)) / 2 + max(surround - 1, 0.0F));
  return wanted * tone.most_pull / sqrt(squared(tone.most_pull) + squared(wanted) + 1e-12F);
}

// `light` lies in the gamut.
FUNCTION Colour on_plain_screen(Colour light, float surround, Tone tone, Screen screen) {
  const float gain = exponential(-0.69314718F * pull_at(surround, tone));
  const Colour curved = {curve(gain * light.red, tone), curve(gain * light.green, tone),
                         curve(gain * light.blue, tone)};
  return with_hue_of(light, curved, screen);
}

FUNCTION Colour on_hdr_screen(Colour light, Tone tone, Screen screen) {
  const Colour curved = {hdr_curve(light.red, tone), hdr_curve(light.green, tone), hdr_curve(light.blue, tone)};
  return with_hue_of(light, curved, screen);
}
