// One group takes a row of a strip, which begins at row `top` of the picture.

FUNCTION float place_among_cells(int pixel, int side, int count) {
  return clamp(((float)pixel + 0.5F) / (float)side - 0.5F, 0.0F, (float)(count - 1));
}

// Interpolates the lines down to one row of pixels, and repeats the last.
FUNCTION void load_lines(LOCAL float* slopes, LOCAL float* offsets, Cells cells, GLOBAL const Pair* lines, int y) {
  const float place = place_among_cells(y, cells.side, cells.rows);
  const int above = (int)place * cells.columns, below = min((int)place + 1, cells.rows - 1) * cells.columns;
  FOR_LANES (i, cells.columns + 1) {
    const Pair upper = lines[above + min(i, cells.columns - 1)], lower = lines[below + min(i, cells.columns - 1)];
    slopes[i] = blend(upper.first, lower.first, place - (float)(int)place);
    offsets[i] = blend(upper.second, lower.second, place - (float)(int)place);
  }
}

FUNCTION float surround_of(float level, LOCAL const float* slopes, LOCAL const float* offsets, Cells cells, int x) {
  const float place = place_among_cells(x, cells.side, cells.columns);
  const int left = (int)place;
  return blend(slopes[left] * level + offsets[left], slopes[left + 1] * level + offsets[left + 1], place - (float)left);
}

FUNCTION uchar code_of(float shown, Screen screen) {
  const float power = exponential(logarithm(max(shown, 1e-9F)) * (1 / (screen.gamma > 0 ? screen.gamma : 2.4F)));
  const float srgb = shown < 0.0031308F ? 12.92F * shown : 1.055F * power - 0.055F;
  return (uchar)(int)(255 * min(screen.gamma > 0 ? power : srgb, 1.0F) + 0.5F);  // NOLINT(bugprone-incorrect-roundings)
}

KERNEL void finish_rows(Group group, int width, int top, Cells cells, Tone tone, Screen screen,
                        GLOBAL const Pair* lines, GLOBAL const float* light, GLOBAL uchar* codes) {
  SHARED float slopes[most_cells_across + 1], offsets[most_cells_across + 1];
  load_lines(slopes, offsets, cells, lines, top + group_index(group));
  SYNC();
  FOR_LANES (x, width) {
    const Offset at = 3 * ((Offset)group_index(group) * width + x);
    const Colour colour = exposed(light + at, tone);
    const float surround = surround_of(level_of(colour, screen), slopes, offsets, cells, x);
    const Colour shown = on_plain_screen(into_gamut(colour), surround, tone, screen);
    codes[at] = code_of(shown.red, screen);
    codes[at + 1] = code_of(shown.green, screen);
    codes[at + 2] = code_of(shown.blue, screen);
  }
}

FUNCTION uchar gain_code_of(float hdr, float sdr) {
  const float stops = 1.44269504F * logarithm((hdr + gain_offset) / (sdr + gain_offset));
  return (uchar)(int)clamp((stops - least_gain_stops) * codes_per_stop + 0.5F, 0.0F, 255.0F);
}

KERNEL void map_gains(Group group, int width, int top, Cells cells, Tone tone, Screen screen, GLOBAL const Pair* lines,
                      GLOBAL const float* light, GLOBAL uchar* codes) {
  SHARED float slopes[most_cells_across + 1], offsets[most_cells_across + 1];
  load_lines(slopes, offsets, cells, lines, top + group_index(group));
  SYNC();
  FOR_LANES (x, width) {
    const Offset at = 3 * ((Offset)group_index(group) * width + x);
    const Colour colour = exposed(light + at, tone), inside = into_gamut(colour);
    const float surround = surround_of(level_of(colour, screen), slopes, offsets, cells, x);
    const Colour sdr = on_plain_screen(inside, surround, tone, screen), hdr = on_hdr_screen(inside, tone, screen);
    codes[at] = gain_code_of(hdr.red, sdr.red);
    codes[at + 1] = gain_code_of(hdr.green, sdr.green);
    codes[at + 2] = gain_code_of(hdr.blue, sdr.blue);
  }
}
