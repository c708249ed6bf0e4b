// Step 5. A clipped photosite becomes max(reading, exp(brightness + chroma)). All others stay as they are.

// Nearly normal, with mean 0 and variance 1: the sum of the four bytes of a hash of the position.
FUNCTION float grain_at(int x, int y) {
  uint hash = (uint)x * 0x9e3779b1U ^ (uint)y * 0x7feb352dU;
  hash = (hash ^ hash >> 16) * 0x85ebca6bU;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
  hash ^= hash >> 16;
  return (float)((int)((hash & 255) + (hash >> 8 & 255) + (hash >> 16 & 255) + (hash >> 24)) - 510) * (1 / 147.8F);
}

// Grain goes into the cores alone, since elsewhere the surviving channels lend theirs.
FUNCTION Light light_in_tile(Composer composer, float brightness, bool is_core, LOCAL const float* rows, Tile tile,
                             int x, int y) {
  Light light = light_of(composer, brightness, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y));
  const float grain = is_core ? composer.look.grain * composer.frame.noise : 0;
  light.grain = grain * grain_at(composer.frame.x + tile.x + x, composer.frame.y + tile.y + y);
  return light;
}

// In full colour, a pixel's own surviving channels give its brightness. Returns how many there are.
FUNCTION int read_own_brightness(float* brightness, Frame frame, GLOBAL const float* pixel, float warmth, float tint) {
  float sum = 0;
  int survivors = 0;
  UNROLLED for (int colour = 0; colour < 3; ++colour) {
    const Photosite site = read_photosite(frame, pixel[colour], colour);
    sum += is_clipped(site) ? 0 : value_of(site) - chroma_offset(warmth, tint, colour);
    survivors += !is_clipped(site);
  }
  if (survivors > 0) *brightness = sum / (float)survivors;
  return survivors;
}

// Puts the tiles of a plane one below the other, each in the corner of a tile's room.
KERNEL void pack_tiles(Group group, GLOBAL const Tile* tiles, Rendering place, GLOBAL const float* plane,
                       GLOBAL float* packed) {
  const Tile tile = tiles[group_index(group)];
  const Area part = overlap(tile, place.area);
  GLOBAL const float* corner = plane + output_offset(place, tile.x + part.x, tile.y + part.y);
  FOR_LANES_2D (i, j, part.width * place.channels, part.height) {
    packed[((Offset)group_index(group) * tile_size + j) * tile_size * place.channels + i] =
        corner[(Offset)j * place.stride + i];
  }
}

// `output` holds the readings of the rendered area already, or if `is_packed` those of the visited tiles, one below the
// other. `negated_peaks` fall to minus the two peaks.
KERNEL void compose_tiles(Group group, GLOBAL const Tile* tiles, GLOBAL const int* visited, Frame frame,
                          Rendering rendering, int is_packed, Look look, GLOBAL const int* filter, Grid grid,
                          GLOBAL const NodeWord* words, GLOBAL const float* chroma,
                          GLOBAL const Photosite* tile_brightness, GLOBAL float* output, GLOBAL int* negated_peaks) {
  SHARED float rows[2 * chroma_across * tile_size], nodes[chroma_across * chroma_across];
  SHARED int negated_tile_peaks[2];
  const int index = visited[group_index(group)];
  const Tile tile = tiles[index];
  const Area part = overlap(tile, rendering.area);
  FOR_LANES (i, 2) negated_tile_peaks[i] = 0;
  SYNC();
  interpolate_chroma(rows, nodes, tile, 0, grid, words, chroma);

  const Composer composer = composer_for(frame, look);
  GLOBAL const Photosite* brightnesses = tile_brightness + (Offset)index * (tile_size * tile_size);
  GLOBAL const int* colours = colours_from(filter, tile.x, tile.y);
  GLOBAL float* corner = output + (is_packed ? (Offset)group_index(group) * tile_size * rendering.stride
                                             : output_offset(rendering, tile.x + part.x, tile.y + part.y));
  const float lowest_clip = min(min(frame.clip.red, frame.clip.green), frame.clip.blue);
  int peak = 0, uncompressed_peak = 0;
  expect_rows(corner, part.width * rendering.channels, part.height, rendering.stride);
  FOR_LANES_WHERE (i, j, part.width, rendering.channels == 1 ? part.height : 0,
                   corner[(Offset)j * rendering.stride + i] >= lowest_clip) {
    const int x = part.x + i, y = part.y + j;
    const Photosite brightness = brightnesses[y * tile_size + x];
    const Light light =
        light_in_tile(composer, value_of(brightness), clipped_channels(brightness) == 3, rows, tile, x, y);
    GLOBAL float* reading = corner + ((Offset)j * rendering.stride + i);
    *reading = raised(composer, light, *reading, colours[y * filter_row + x], &peak, &uncompressed_peak);
  }
  FOR_LANES_2D (i, j, part.width, rendering.channels == 1 ? 0 : part.height) {
    const int x = part.x + i, y = part.y + j;
    GLOBAL float* pixel = corner + ((Offset)j * rendering.stride + i * rendering.channels);
    float brightness = value_of(brightnesses[y * tile_size + x]);
    const int survivors =
        read_own_brightness(&brightness, frame, pixel, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y));
    const Light light = light_in_tile(composer, brightness, survivors == 0, rows, tile, x, y);
    UNROLLED for (int colour = 0; colour < 3; ++colour) {
      pixel[colour] = raised(composer, light, pixel[colour], colour, &peak, &uncompressed_peak);
    }
  }
  atomic_min(negated_tile_peaks, -peak);
  atomic_min(negated_tile_peaks + 1, -uncompressed_peak);
  SYNC();
  FOR_LANES (i, 2) atomic_min(negated_peaks + i, negated_tile_peaks[i]);
}
