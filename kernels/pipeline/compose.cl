// Step 5. A clipped photosite becomes max(reading, exp(brightness + chroma)). All others stay as they are.

// The part of a tile that lies in the rendered area, in the tile's coordinates. It may have no width or height.
FUNCTION Area overlap(Tile tile, Area area) {
  const int x = max(area.x - tile.x, 0), y = max(area.y - tile.y, 0);
  const Area part = {x, y, min(area.x + area.width - tile.x, (int)tile_size) - x,
                     min(area.y + area.height - tile.y, (int)tile_size) - y};
  return part;
}

FUNCTION Offset output_offset(Rendering rendering, int x, int y) {
  return (Offset)(y - rendering.area.y) * rendering.stride + (x - rendering.area.x) * rendering.channels;
}

// The logarithms of the balanced channels. Neutral is the brightness of the channel that clips last; once that one is
// clipped too, neutral soon rises to where every channel can follow.
FUNCTION Rgb rebuilt_logs(float brightness, float warmth, float tint, Rgb log_clip, Look look) {
  const float saturated = saturated_brightness(log_clip, warmth, tint), dome = max(brightness - saturated, 0.0F);
  brightness = min(brightness + dome * (look.strength - 1), highest_brightness);
  const Rgb logs = {brightness + chroma_offset(warmth, tint, 0), brightness + chroma_offset(warmth, tint, 1),
                    brightness + chroma_offset(warmth, tint, 2)};
  const Rgb room = {log_clip.red - logs.red, log_clip.green - logs.green, log_clip.blue - logs.blue};
  const float last = channel(logs, room.red == brightest(room) ? 0 : room.green == brightest(room) ? 1 : 2);
  const float neutral = max(last, blend(last, brightest(log_clip), min(dome / neutral_ramp, 1.0F)));
  // Red and blue cannot fall below their readings, and green stays between them, or the result would be magenta.
  const float red = max(neutral, min(logs.red, log_clip.red)), blue = max(neutral, min(logs.blue, log_clip.blue));
  const Rgb flattened = {blend(logs.red, red, look.flat_colour), blend(logs.green, (red + blue) / 2, look.flat_colour),
                         blend(logs.blue, blue, look.flat_colour)};
  return flattened;
}

// The factor that keeps `peak` under the ceiling: 1 up to the knee, and with no kink there.
FUNCTION float compression(float peak, float knee, float ceiling) {
  const float excess = max(peak - knee, 0.0F), compressed = knee + excess / (1 + excess / (ceiling - knee));
  return peak > knee ? compressed / peak : 1;
}

// Nearly normal, with mean 0 and variance 1: the sum of the four bytes of a hash of the position.
FUNCTION float grain_at(int x, int y) {
  uint hash = (uint)x * 0x9e3779b1U ^ (uint)y * 0x7feb352dU;
  hash = (hash ^ hash >> 16) * 0x85ebca6bU;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35U;
  hash ^= hash >> 16;
  return (float)((int)((hash & 255) + (hash >> 8 & 255) + (hash >> 16 & 255) + (hash >> 24)) - 510) * (1 / 147.8F);
}

// What compose_tiles needs at every photosite.
typedef struct {
  Frame frame;
  Look look;
  Rgb log_clip, log_gain;
  float knee;  // of the ceiling
} Composer;

// One pixel's light, in the mosaic's units.
typedef struct {
  Rgb logs;
  float factor;  // that keeps it under the ceiling
  float grain;   // its deviation at the clip level, over that level
} Light;

// Grain goes into the cores alone, since elsewhere the surviving channels lend theirs.
FUNCTION Light light_at(Composer composer, float brightness, bool is_core, LOCAL const float* rows, Tile tile, int x,
                        int y) {
  const Rgb balanced =
      rebuilt_logs(brightness, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y), composer.log_clip, composer.look);
  const Rgb gain = composer.log_gain,
            logs = {balanced.red - gain.red, balanced.green - gain.green, balanced.blue - gain.blue};
  const float grain = is_core ? composer.look.grain * composer.frame.noise : 0;
  const Light light = {logs, compression(exponential(brightest(logs)), composer.knee, composer.look.ceiling),
                       grain * grain_at(composer.frame.x + tile.x + x, composer.frame.y + tile.y + y)};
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

// `output` holds the readings of the rendered area already. `negated_peaks` fall to minus the two peaks.
KERNEL void compose_tiles(Group group, GLOBAL const Tile* tiles, int first_tile, Frame frame, Rendering rendering,
                          Look look, GLOBAL const int* filter, Grid grid, GLOBAL const NodeWord* words,
                          GLOBAL const float* chroma, GLOBAL const Photosite* tile_brightness, GLOBAL float* output,
                          GLOBAL int* negated_peaks) {
  SHARED float rows[2 * chroma_across * tile_size], nodes[chroma_across * chroma_across];
  SHARED int negated_tile_peaks[2];
  const Tile tile = tiles[first_tile + group_index(group)];
  const Area part = overlap(tile, rendering.area);
  if (part.width <= 0 || part.height <= 0) return;
  FOR_LANES (i, 2) negated_tile_peaks[i] = 0;
  SYNC();
  interpolate_chroma(rows, nodes, tile, 0, grid, words, chroma);

  const Composer composer = {frame,
                             look,
                             log_clip_levels(frame),
                             {logarithm(frame.gain.red), logarithm(frame.gain.green), logarithm(frame.gain.blue)},
                             clamp(brightest(frame.clip), ceiling_knee * look.ceiling, 0.98F * look.ceiling)};
  GLOBAL const Photosite* brightnesses =
      tile_brightness + (Offset)(first_tile + group_index(group)) * (tile_size * tile_size);
  GLOBAL const int* colours = colours_from(filter, tile.x, tile.y);
  GLOBAL float* corner = output + output_offset(rendering, tile.x + part.x, tile.y + part.y);
  int peak = 0, uncompressed_peak = 0;
  expect_rows(corner, part.width * rendering.channels, part.height, rendering.stride);
  FOR_LANES_2D (i, j, part.width, rendering.channels == 1 ? part.height : 0) {
    const int x = part.x + i, y = part.y + j;
    const Photosite brightness = brightnesses[y * tile_size + x];
    const Light light = light_at(composer, value_of(brightness), clipped_channels(brightness) == 3, rows, tile, x, y);
    GLOBAL float* reading = corner + ((Offset)j * rendering.stride + i);
    *reading = raised(composer, light, *reading, colours[y * filter_row + x], &peak, &uncompressed_peak);
  }
  FOR_LANES_2D (i, j, part.width, rendering.channels == 1 ? 0 : part.height) {
    const int x = part.x + i, y = part.y + j;
    GLOBAL float* pixel = corner + ((Offset)j * rendering.stride + i * rendering.channels);
    float brightness = value_of(brightnesses[y * tile_size + x]);
    const int survivors =
        read_own_brightness(&brightness, frame, pixel, warmth_at(rows, 0, x, y), tint_at(rows, 0, x, y));
    const Light light = light_at(composer, brightness, survivors == 0, rows, tile, x, y);
    UNROLLED for (int colour = 0; colour < 3; ++colour) {
      pixel[colour] = raised(composer, light, pixel[colour], colour, &peak, &uncompressed_peak);
    }
  }
  atomic_min(negated_tile_peaks, -peak);
  atomic_min(negated_tile_peaks + 1, -uncompressed_peak);
  SYNC();
  FOR_LANES (i, 2) atomic_min(negated_peaks + i, negated_tile_peaks[i]);
}

// `output` holds zeros already.
KERNEL void draw_mask(Group group, GLOBAL const Tile* tiles, int first_tile, Rendering rendering,
                      GLOBAL const Photosite* tile_brightness, GLOBAL float* output) {
  const Tile tile = tiles[first_tile + group_index(group)];
  const Area part = overlap(tile, rendering.area);
  if (part.width <= 0 || part.height <= 0) return;
  GLOBAL const Photosite* brightnesses =
      tile_brightness + (Offset)(first_tile + group_index(group)) * (tile_size * tile_size);
  FOR_LANES_2D (i, j, part.width, part.height) {
    const int x = part.x + i, y = part.y + j;
    output[output_offset(rendering, tile.x + x, tile.y + y)] = (float)clipped_channels(brightnesses[y * tile_size + x]);
  }
}
