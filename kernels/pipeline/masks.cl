// What a host may show of an analysis.

// The chance that a rebuilt photosite is right to within a quarter of a stop. Its odds against grow with the number of
// colours that are clipped there, and as a power of the light over that at which the first of them clips.
FUNCTION float certainty_of(Photosite brightness, Rgb log_clip, float warmth, float tint) {
  const Rgb offsets = {chroma_offset(warmth, tint, 0), chroma_offset(warmth, tint, 1), chroma_offset(warmth, tint, 2)};
  const float rise = max(value_of(brightness) + brightest(lowered(offsets, log_clip)), 0.0F);
  const float odds = odds_against[clipped_channels(brightness)] * exponential(odds_power * rise);
  return 1 / (1 + odds);
}

// Overwrites the tiles' part of `output`, with how many colours are clipped around each photosite or with its
// certainty.
KERNEL void draw_mask(Group group, GLOBAL const Tile* tiles, GLOBAL const int* visited, Frame frame,
                      Rendering rendering, int shows_certainty, Grid grid, GLOBAL const NodeWord* words,
                      GLOBAL const float* chroma, GLOBAL const Photosite* tile_brightness, GLOBAL float* output) {
  SHARED float rows[2 * chroma_across * tile_size], nodes[chroma_across * chroma_across];
  const int index = visited[group_index(group)];
  const Tile tile = tiles[index];
  const Area part = overlap(tile, rendering.area);
  interpolate_chroma(rows, nodes, tile, 0, grid, words, chroma);
  const Rgb log_clip = log_clip_levels(frame);
  GLOBAL const Photosite* brightnesses = tile_brightness + (Offset)index * (tile_size * tile_size);
  FOR_LANES_2D (i, j, part.width, part.height) {
    const int x = part.x + i, y = part.y + j;
    const Photosite brightness = brightnesses[y * tile_size + x];
    output[output_offset(rendering, tile.x + x, tile.y + y)] =
        shows_certainty ? certainty_of(brightness, log_clip, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y))
                        : (float)clipped_channels(brightness);
  }
}

// One group takes a row.
KERNEL void fill_rows(Group group, Rendering rendering, float value, GLOBAL float* output) {
  FOR_LANES (x, rendering.area.width) output[(Offset)group_index(group) * rendering.stride + x] = value;
}
