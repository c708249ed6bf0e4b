// A window is a tile and a halo around it, in local memory.

// The colours of the photosites from (x, y) to the right and down, in rows of `filter_row`.
FUNCTION GLOBAL const int* colours_from(GLOBAL const int* filter, int x, int y) {
  return filter + y % filter_period * filter_row + x % filter_period;
}

// For positions from minus a tile on.
FUNCTION int reflect(int position, int size) {
  const int period = max(2 * size - 2, 1), folded = (position + tile_size * period) % period;
  return folded < size ? folded : period - folded;
}

// A photosite is a logarithm whose three lowest bits hold its colour and whether it is clipped. So a window is one
// array of one width, which halves the loads and lets loops over it vectorise.
typedef int Photosite;
enum { colour_bits = 3, clipped_bit = 4, tag_bits = colour_bits | clipped_bit };

FUNCTION Photosite tagged(float value, int tag) { return (as_int(value) & ~tag_bits) | tag; }
FUNCTION float value_of(Photosite site) { return as_float(site & ~tag_bits); }
FUNCTION int colour_of(Photosite site) { return site & colour_bits; }
FUNCTION bool is_clipped(Photosite site) { return (site & clipped_bit) != 0; }

FUNCTION Photosite read_photosite(Frame frame, float reading, int colour) {
  const float clip = channel(frame.clip, colour), balanced = min(clip, reading) * channel(frame.gain, colour);
  return tagged(logarithm(max(balanced, darkest)), colour + clipped_bit * (int)(reading >= clip));
}

// One dead photosite would stain a whole region. So a reading far under those of the four photosites one period away,
// or among four that are clipped, is no evidence: it takes the dimmest of theirs. `across` and `down` lead to them.
FUNCTION Photosite read_trusted(Frame frame, GLOBAL const float* reading, int across, Offset down, int colour) {
  const float own = *reading, dimmest = min(min(reading[-across], reading[across]), min(reading[-down], reading[down]));
  const float least_trusted = dimmest * (dimmest < channel(frame.clip, colour) ? dead_share : 1);
  return read_photosite(frame, own < least_trusted ? dimmest : own, colour);
}

FUNCTION bool lies_within(int position, int margin, int size) { return position >= margin && position < size - margin; }

// From one of the two outermost photosites to the next of its colour within the frame. From any other, 0.
FUNCTION int inwards(int position, int period, int size) {
  return size < period + 4 ? 0 : position < 2 ? period : position >= size - 2 ? -period : 0;
}

// Fills a part of a window whose photosites lie a period or more from the frame's edges. It may be empty.
FUNCTION void load_inner_part(LOCAL Photosite* sites, Area window, Area part, Frame frame, GLOBAL const float* mosaic,
                              GLOBAL const int* filter) {
  if (part.width <= 0 || part.height <= 0) return;
  const int left = window.x + part.x, top = window.y + part.y;
  GLOBAL const float* corner = mosaic + ((Offset)top * frame.stride + left);
  GLOBAL const int* colours = colours_from(filter, left, top);
  FOR_LANES_2D (x, y, part.width, part.height) {
    sites[(part.y + y) * window.width + part.x + x] =
        read_trusted(frame, corner + ((Offset)y * frame.stride + x), frame.period, (Offset)frame.period * frame.stride,
                     colours[y * filter_row + x]);
  }
}

// The frame is mirrored at its edges. Cameras and decoders often spoil the outermost photosites, so those count as
// clipped where the frame is clipped beside them.
FUNCTION Photosite read_near_edge(Frame frame, GLOBAL const float* mosaic, GLOBAL const int* filter, int x, int y) {
  const int row = reflect(y, frame.height), column = reflect(x, frame.width), period = frame.period;
  const int colour = *colours_from(filter, column, row);
  const int across = inwards(column, period, frame.width), down = inwards(row, period, frame.height);
  GLOBAL const float* reading = mosaic + ((Offset)row * frame.stride + column);
  const float inner = reading[(Offset)down * frame.stride + across];
  if (inner >= channel(frame.clip, colour)) return read_photosite(frame, inner, colour);
  const int step = lies_within(column, period, frame.width) && lies_within(row, period, frame.height) ? period : 0;
  return read_trusted(frame, reading, step, (Offset)step * frame.stride, colour);
}

FUNCTION void load_window(LOCAL Photosite* sites, Tile tile, int halo, Frame frame, GLOBAL const float* mosaic,
                          GLOBAL const int* filter) {
  const int side = tile_size + 2 * halo, period = frame.period;
  const Area window = {tile.x - halo, tile.y - halo, side, side};
  const Area away_from_edges = {period, period, frame.width - 2 * period, frame.height - 2 * period};
  const Area inner = part_within(window, away_from_edges);
  if (inner.width == side && inner.height == side) {
    // Widths that the compiler knows, and that fill its vectors.
    const Area first = {0, 0, tile_size, side}, rest = {tile_size, 0, 2 * halo, side};
    GLOBAL const float* corner = mosaic + ((Offset)(window.y - period) * frame.stride + window.x);
    expect_rows(corner, side, side + 2 * period, frame.stride);
    load_inner_part(sites, window, first, frame, mosaic, filter);
    load_inner_part(sites, window, rest, frame, mosaic, filter);
    // The tile to the right is likely to be the next.
    expect_rows(corner + side, min(frame.width - window.x - side, (int)tile_size), side + 2 * period, frame.stride);
  } else {
    load_inner_part(sites, window, inner, frame, mosaic, filter);
    FOR_LANES_2D (x, y, side, side) {
      if (!lies_within(window.x + x, period, frame.width) || !lies_within(window.y + y, period, frame.height))
        sites[y * side + x] = read_near_edge(frame, mosaic, filter, window.x + x, window.y + y);
    }
  }
  SYNC();
}

// The nine taps of the 3 x 3 binomial filter.
FUNCTION int tap_x(int tap) { return tap % 3 - 1; }
FUNCTION int tap_y(int tap) { return tap / 3 - 1; }
FUNCTION int tap_offset(int tap, int side) { return tap_y(tap) * side + tap_x(tap); }
FUNCTION float tap_weight(int tap) { return (tap / 3 == 1 ? 0.5F : 0.25F) * (tap % 3 == 1 ? 0.5F : 0.25F); }

// A field is interpolated over a window in two steps: along each row of nodes, and then between those rows. The halo is
// a multiple of the pitch, and the nodes reach one further.
FUNCTION int nodes_across(int halo, int pitch) { return (tile_size + 2 * halo) / pitch + 2; }
FUNCTION int node_before(int position, int pitch) { return (int)((uint)(position + pitch / 2) / (uint)pitch); }
FUNCTION float way_to_next_node(int position, int pitch) {
  return ((float)((uint)(position + pitch / 2) % (uint)pitch) + 0.5F) / (float)pitch;
}

// `field` has `components` values for each node, of which this takes the first. `nodes` is scratch.
FUNCTION void interpolate_rows(LOCAL float* rows, LOCAL float* nodes, Tile tile, int halo, int pitch, Grid grid,
                               GLOBAL const NodeWord* words, GLOBAL const float* field, int components, float absent) {
  const int side = tile_size + 2 * halo, across = nodes_across(halo, pitch);
  const int left = (tile.x - halo) / pitch - 1, top = (tile.y - halo) / pitch - 1;
  FOR_LANES_2D (x, y, across, across) {
    const int node = node_at(grid, words, max(min(left + x, grid.columns - 1), 0), max(min(top + y, grid.rows - 1), 0));
    nodes[y * across + x] = node < 0 ? absent : field[node * components];
  }
  SYNC();
  FOR_LANES_2D (cell, y, across - 2, across) {
    LOCAL const float* near = nodes + y * across + cell;
    UNROLLED for (int x = 0; x < pitch; ++x) {
      const int before = node_before(x, pitch);
      rows[y * side + cell * pitch + x] = blend(near[before], near[before + 1], way_to_next_node(x, pitch));
    }
  }
  SYNC();
}

FUNCTION float between_rows(LOCAL const float* rows, int halo, int pitch, int x, int y) {
  const int side = tile_size + 2 * halo, at = node_before(y, pitch) * side + x;
  return blend(rows[at], rows[at + side], way_to_next_node(y, pitch));
}

// The rows of the colour field: those of warmth, then those of tint.
FUNCTION int tint_rows(int halo) { return nodes_across(halo, chroma_pitch) * (tile_size + 2 * halo); }

FUNCTION void interpolate_chroma(LOCAL float* rows, LOCAL float* nodes, Tile tile, int halo, Grid grid,
                                 GLOBAL const NodeWord* words, GLOBAL const float* chroma) {
  interpolate_rows(rows, nodes, tile, halo, chroma_pitch, grid, words, chroma, 2, 0);
  interpolate_rows(rows + tint_rows(halo), nodes, tile, halo, chroma_pitch, grid, words, chroma + 1, 2, 0);
}

FUNCTION float warmth_at(LOCAL const float* rows, int halo, int x, int y) {
  return between_rows(rows, halo, chroma_pitch, x, y);
}
FUNCTION float tint_at(LOCAL const float* rows, int halo, int x, int y) {
  return between_rows(rows + tint_rows(halo), halo, chroma_pitch, x, y);
}

// Turns each reading into the brightness that it implies. That of a clipped photosite is the least possible.
FUNCTION void subtract_chroma(LOCAL Photosite* sites, LOCAL const float* rows, int halo) {
  const int side = tile_size + 2 * halo;
  FOR_LANES_2D (x, y, side, side) {
    const Photosite site = sites[y * side + x];
    const float offset = chroma_offset(warmth_at(rows, halo, x, y), tint_at(rows, halo, x, y), colour_of(site));
    sites[y * side + x] = tagged(value_of(site) - offset, site & tag_bits);
  }
  SYNC();
}
