// A downscaled preview. The host has averaged the readings, and this adds what rebuilding adds to that average. The
// rebuilt light is summed into cells once, so that a pixel costs the same at every scale.

// In full colour, the analysis has seen one channel of each pixel. The others are clipped where their light says so.
FUNCTION void pool_cell(GLOBAL PreviewCell* result, Area cell, GLOBAL const Photosite* brightnesses,
                        GLOBAL const int* colours, LOCAL const float* rows, Rgb log_clip, bool is_full_colour) {
  PreviewCell sums = {{0, 0, 0}, 0, 0, {0, 0, 0}, {0, 0, 0}};
  for (int y = cell.y; y < cell.y + cell.height; ++y) {
    for (int x = cell.x; x < cell.x + cell.width; ++x) {
      const Photosite brightness = brightnesses[y * tile_size + x];
      const int own = colours[y * filter_row + x];
      for (int colour = is_full_colour ? 0 : own; colour <= (is_full_colour ? 2 : own); ++colour) {
        ++sums.all[colour];
        if (colour == own && !is_clipped(brightness)) continue;
        const float warmth = warmth_at(rows, 0, x, y), tint = tint_at(rows, 0, x, y);
        const float log_light = min(value_of(brightness), highest_brightness) + chroma_offset(warmth, tint, colour);
        if (colour != own && log_light < channel(log_clip, colour)) continue;
        ++sums.clipped[colour];
        sums.light[colour] += exponential(log_light);
        sums.warmth += warmth;
        sums.tint += tint;
      }
    }
  }
  *result = sums;
}

// `cells` lie tile after tile, and within a tile by rows.
KERNEL void pool_cells(Group group, GLOBAL const Tile* tiles, Frame frame, Reduction reduction,
                       GLOBAL const int* filter, Grid grid, GLOBAL const NodeWord* words, GLOBAL const float* chroma,
                       GLOBAL const Photosite* tile_brightness, GLOBAL PreviewCell* cells) {
  SHARED float rows[2 * chroma_across * tile_size], nodes[chroma_across * chroma_across];
  const Offset number = group_index(group);
  const Tile tile = tiles[number];
  const int cell_side = reduction.cell_side, across = tile_size / cell_side;
  const Rgb log_clip = log_clip_levels(frame);
  interpolate_chroma(rows, nodes, tile, 0, grid, words, chroma);
  FOR_LANES_2D (column, row, across, across) {
    const int x = column * cell_side, y = row * cell_side;
    const Area cell = {x, y, min(cell_side, frame.width - tile.x - x), min(cell_side, frame.height - tile.y - y)};
    pool_cell(cells + ((number * across + row) * across + column), cell,
              tile_brightness + number * (tile_size * tile_size), colours_from(filter, tile.x, tile.y), rows, log_clip,
              reduction.is_full_colour != 0);
  }
}

// The stretch of the frame that a pixel covers, along one axis.
typedef struct {
  float from, to;
  int size;  // of the frame
} Span;

FUNCTION Span span_of(int pixel, float scale, int size) {
  const Span span = {(float)pixel * scale, min((float)(pixel + 1) * scale, (float)size), size};
  return span;
}

FUNCTION float share_within(Span span, int cell_start, int cell_side) {
  const float start = (float)cell_start, end = (float)min(cell_start + cell_side, span.size);
  return (min(end, span.to) - max(start, span.from)) / (end - start);
}

// The cells under a pixel, each by the share of it that is covered.
typedef struct {
  float light[3], clipped[3], all[3];
  float warmth, tint;
} Footprint;

FUNCTION Footprint footprint_under(Span columns, Span rows, Reduction reduction, GLOBAL const int* tile_numbers,
                                   GLOBAL const PreviewCell* cells) {
  const int side = reduction.cell_side, shift = (int)popcount((uint)side - 1), across = tile_size >> shift;
  Footprint sums = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0, 0};
  for (int y = (int)rows.from & -side; (float)y < rows.to; y += side) {
    for (int x = (int)columns.from & -side; (float)x < columns.to; x += side) {
      const Offset tile = tile_numbers[y / tile_size * reduction.tile_columns + x / tile_size];
      if (tile < 0) continue;
      const PreviewCell cell = cells[(tile * across + (y % tile_size >> shift)) * across + (x % tile_size >> shift)];
      const float share = share_within(columns, x, side) * share_within(rows, y, side);
      UNROLLED for (int colour = 0; colour < 3; ++colour) {
        sums.light[colour] += share * cell.light[colour];
        sums.clipped[colour] += share * (float)cell.clipped[colour];
        sums.all[colour] += share * (float)cell.all[colour];
      }
      sums.warmth += share * cell.warmth;
      sums.tint += share * cell.tint;
    }
  }
  return sums;
}

// What the mean of one colour gains. The clipped photosites count as one, with their mean light and their mean colour.
// `level` is the clip level before any roll-off is undone.
FUNCTION float gained(Composer composer, Footprint sums, float area, float mean, int colour, Reduction reduction,
                      Response response) {
  const float clipped = sums.clipped[colour];
  const float level = channel(reduction.has_rolloff ? response.clip : composer.frame.clip, colour);
  const float in_tiles = (sums.all[0] + sums.all[1] + sums.all[2]) / (reduction.is_full_colour ? 3 * area : area);
  const float share = clipped > 0 ? min(in_tiles * clipped / sums.all[colour], 1.0F) : 0;
  const float plateau = max(level, mean), rest = (mean - share * plateau) / max(1 - share, 1e-3F);
  const float straightening = reduction.has_rolloff ? (1 - share) * (straightened(response, rest, level) - rest) : 0;
  if (share <= 0) return straightening;

  const float all_clipped = sums.clipped[0] + sums.clipped[1] + sums.clipped[2];
  const float warmth = sums.warmth / all_clipped, tint = sums.tint / all_clipped;
  const float brightness = logarithm(sums.light[colour] / clipped) - chroma_offset(warmth, tint, colour);
  const float reading = max(plateau, channel(composer.frame.clip, colour));
  int peak = 0;
  const float rebuilt = raised(composer, light_of(composer, brightness, warmth, tint), reading, colour, &peak, &peak);
  return straightening + share * (rebuilt - plateau);
}

// `output` holds the averaged readings already. `gains` is empty without a gain map. One group takes a row.
KERNEL void raise_preview(Group group, Frame frame, Rendering rendering, Look look, Reduction reduction,
                          Response response, GLOBAL const int* filter, GainGrid gain_grid, GLOBAL const float* gains,
                          GLOBAL const int* tile_numbers, GLOBAL const PreviewCell* cells, GLOBAL float* output) {
  const Composer composer = composer_for(frame, look);
  const int y = rendering.area.y + group_index(group);
  const Span rows = span_of(y, reduction.scale, frame.height);
  FOR_LANES (i, rendering.area.width) {
    const int x = rendering.area.x + i;
    const Span columns = span_of(x, reduction.scale, frame.width);
    const Footprint sums = footprint_under(columns, rows, reduction, tile_numbers, cells);
    if (!reduction.has_rolloff && sums.clipped[0] + sums.clipped[1] + sums.clipped[2] <= 0) continue;
    const float area = (columns.to - columns.from) * (rows.to - rows.from);
    const int middle_x = (int)((columns.from + columns.to) / 2), middle_y = (int)((rows.from + rows.to) / 2);
    GLOBAL float* pixel = output + output_offset(rendering, x, y);
    for (int value = 0; value < min(rendering.channels, 3); ++value) {
      const int colour = rendering.channels == 1 ? *colours_from(filter, x, y) : value;
      const float gain = gain_grid.width > 0 ? gain_at(gain_grid, gains, middle_x, middle_y, colour) : 1;
      pixel[value] += gain * gained(composer, sums, area, pixel[value] / gain, colour, reduction, response);
    }
  }
}
