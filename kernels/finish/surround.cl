// He, Sun and Tang's guided filter, with the level as its own guide. In each window it fits
//
//     surround = slope level + offset,   slope = variance / (variance + texture_stops²)
//
// So the surround is the window's mean where there is only texture, and the level itself across an edge.

FUNCTION float luminance_of(Colour colour, Screen screen) {
  return colour.red * screen.luminance.red + colour.green * screen.luminance.green +
         colour.blue * screen.luminance.blue;
}

// Written so that NaN counts as black.
FUNCTION float exposed_channel(float value, Tone tone) { return value > -1e9F ? min(value, 1e9F) * tone.gain : 0; }

FUNCTION Colour exposed(GLOBAL const float* pixel, Tone tone) {
  const Colour colour = {exposed_channel(pixel[0], tone), exposed_channel(pixel[1], tone),
                         exposed_channel(pixel[2], tone)};
  return colour;
}

FUNCTION float with_contrast(float light) { return light * (1 / curve_half) * sqrt(light * (1 / curve_half)); }
FUNCTION float room_under_white(float light) { return 1 / (1 + with_contrast(max(light, 0.0F))); }

// That of the grey which the curve shows as bright as this colour. Plain luminance would not do: more of a channel that
// is at white already would deepen the pull on the others, and so more light would come out darker.
FUNCTION float level_of(Colour colour, Screen screen) {
  const Colour rooms = {room_under_white(colour.red), room_under_white(colour.green), room_under_white(colour.blue)};
  const float e_folds = logarithm(max(1 / luminance_of(rooms, screen) - 1, 1e-3F)) * (1 / contrast);
  return max(1.44269504F * (e_folds + logarithm(curve_half / pull_knee)), lowest_level);
}

// Gives the mean level and the mean of its square. The lattice fills whole cells.
KERNEL void measure_cells(Group group, Cells cells, Tone tone, Screen screen, GLOBAL const float* lattice,
                          GLOBAL Pair* moments) {
  FOR_ITEMS (i, group, cells.columns * cells.rows) {
    const int width = cells.columns * cell_points;
    const int corner = (i / cells.columns * width + i % cells.columns) * cell_points;
    Pair sums = {0, 0};
    for (int y = 0; y < cell_points; ++y) {
      for (int x = 0; x < cell_points; ++x) {
        const float level = level_of(exposed(lattice + (Offset)3 * (corner + y * width + x), tone), screen);
        sums.first += level / (cell_points * cell_points);
        sums.second += squared(level) / (cell_points * cell_points);
      }
    }
    moments[i] = sums;
  }
}

FUNCTION Pair window_mean(Cells cells, GLOBAL const Pair* pairs, int cell) {
  const int column = cell % cells.columns, row = cell / cells.columns;
  const int left = max(column - window_reach, 0), right = min(column + window_reach + 1, cells.columns);
  const int top = max(row - window_reach, 0), bottom = min(row + window_reach + 1, cells.rows);
  const float share = 1 / (float)((right - left) * (bottom - top));
  Pair mean = {0, 0};
  for (int y = top; y < bottom; ++y) {
    for (int x = left; x < right; ++x) {
      mean.first += share * pairs[y * cells.columns + x].first;
      mean.second += share * pairs[y * cells.columns + x].second;
    }
  }
  return mean;
}

// A line is a slope and an offset.
KERNEL void fit_lines(Group group, Cells cells, GLOBAL const Pair* moments, GLOBAL Pair* lines) {
  FOR_ITEMS (i, group, cells.columns * cells.rows) {
    const Pair mean = window_mean(cells, moments, i);
    const float variance = max(mean.second - squared(mean.first), 0.0F);
    const float slope = variance / (variance + squared(texture_stops));
    const Pair line = {slope, (1 - slope) * mean.first};
    lines[i] = line;
  }
}

KERNEL void average_lines(Group group, Cells cells, GLOBAL const Pair* lines, GLOBAL Pair* averages) {
  FOR_ITEMS (i, group, cells.columns * cells.rows) averages[i] = window_mean(cells, lines, i);
}
