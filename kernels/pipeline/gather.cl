// Step 1. Each channel is interpolated from its own photosites, and is valid where no clipped one took part. What the
// valid channels say about the colour is summed into the chroma nodes.

enum {
  gather_halo = 2,
  gather_side = tile_size + 2 * gather_halo,
  gather_area = gather_side * gather_side,
  tile_nodes = tile_size / chroma_pitch,
  gather_lanes = tile_size * tile_nodes,                    // a lane sums one column of one node
  sample_values = sizeof(ColourSample) / sizeof(float) - 1  // all but `core` are means
};

// The logarithm of a channel, from `sites` that hold square roots. Tagged as clipped unless it is valid, as it is not
// in a frame so thin that it lacks the colour.
FUNCTION Photosite interpolate_channel(LOCAL const Photosite* sites, int at, int colour) {
  float sum = 0, weights = 1e-20F;
  int tags = 0;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const Photosite site = sites[at + tap_offset(tap, gather_side)], own = colour_of(site) == colour ? site : 0;
    sum += tap_weight(tap) * value_of(own);
    weights += colour_of(site) == colour ? tap_weight(tap) : 0;
    tags |= own;
  }
  return tagged(2 * logarithm(sum / weights + 1e-3F * darkest), weights > 1e-10F ? tags & clipped_bit : clipped_bit);
}

// In e-folds per photosite.
FUNCTION float slope_across(LOCAL const float* plane, int at) { return (plane[at + 1] - plane[at - 1]) / 2; }
FUNCTION float slope_down(LOCAL const float* plane, int at) {
  return (plane[at + gather_side] - plane[at - gather_side]) / 2;
}

// On X-Trans a channel's photosites are not centred on the place that they are interpolated at. On a slope, this is how
// much too bright that makes it.
FUNCTION float off_centre_error(LOCAL const Photosite* sites, LOCAL const float* brightness, int at, int colour) {
  float across = 0, down = 0, weights = 1e-20F;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const float weight = colour_of(sites[at + tap_offset(tap, gather_side)]) == colour ? tap_weight(tap) : 0;
    across += weight * (float)tap_x(tap);
    down += weight * (float)tap_y(tap);
    weights += weight;
  }
  return (across * slope_across(brightness, at) + down * slope_down(brightness, at)) / weights;
}

// Fills three planes of `channels`, and their mean. Channels are blurred unequally, which tints a curved edge. Near the
// clip level an edge curves one way in light and the other in e-folds, so it is square roots that are interpolated.
FUNCTION void interpolate_window(LOCAL Photosite* channels, LOCAL float* brightness, LOCAL Photosite* sites,
                                 int is_centred) {
  FOR_LANES (i, gather_area) sites[i] = tagged(exponential(value_of(sites[i]) / 2), sites[i] & tag_bits);
  SYNC();
  FOR_LANES (i, gather_area - 2 * (gather_side + 1)) {
    const int at = i + gather_side + 1;
    float sum = 0;
    UNROLLED for (int colour = 0; colour < 3; ++colour) {
      sum += value_of(channels[colour * gather_area + at] = interpolate_channel(sites, at, colour));
    }
    brightness[at] = sum * (1.0F / 3);
  }
  SYNC();
  FOR_LANES_2D (x, y, tile_size, is_centred ? 0 : tile_size) {
    const int at = (y + gather_halo) * gather_side + x + gather_halo;
    UNROLLED for (int colour = 0; colour < 3; ++colour) {
      const Photosite site = channels[colour * gather_area + at];
      channels[colour * gather_area + at] =
          tagged(value_of(site) - off_centre_error(sites, brightness, at, colour), site & tag_bits);
    }
  }
  SYNC();
}

// Adds an observation that the colour, projected on (warmth, tint), is `value`.
FUNCTION Evidence observe(Evidence evidence, float warmth, float tint, float weight, float value) {
  evidence.first += weight * warmth * warmth;
  evidence.mixed += weight * warmth * tint;
  evidence.second += weight * tint * tint;
  evidence.first_load += weight * value * warmth;
  evidence.second_load += weight * value * tint;
  return evidence;
}

// Three valid channels observe both warmth and tint. Two observe their difference, which weighs less the more that it
// varies in nature. `valid` holds ones and zeros.
FUNCTION Evidence evidence_of(Rgb u, Rgb valid, float weight) {
  const float whole = valid.red * valid.green * valid.blue;
  Evidence evidence = {0, 0, 0, 0, 0};
  evidence = observe(evidence, 1, 0, weight * whole, warmth_of(u));
  evidence = observe(evidence, 0, 1, weight * whole * tint_trust, tint_of(u));
  UNROLLED for (int one = 0; one < 3; ++one) {
    const int other = (one + 1) % 3;
    const float warmth = warmth_axis(one) - warmth_axis(other), tint = tint_axis(one) - tint_axis(other);
    const float alone = channel(valid, one) * channel(valid, other) - whole,
                precision = 1 / (squared(warmth) + squared(tint) / tint_trust);
    evidence = observe(evidence, warmth, tint, weight * alone * precision, channel(u, one) - channel(u, other));
  }
  return evidence;
}

FUNCTION float validity(Photosite site) { return is_clipped(site) ? 0 : 1; }

// Adds one photosite to a lane's sums, which lie `gather_lanes` apart in the order of ColourSample.
FUNCTION void add_photosite(LOCAL float* sums, LOCAL const Photosite* channels, LOCAL const float* brightness, int at,
                            Rgb log_clip) {
  const Photosite red = channels[at], green = channels[gather_area + at], blue = channels[2 * gather_area + at];
  const Rgb u = {value_of(red), value_of(green), value_of(blue)},
            valid = {validity(red), validity(green), validity(blue)};
  const float whole = valid.red * valid.green * valid.blue;

  // The colour of a nearly full photosite is near that of the clipped ones.
  const float fullness = min(max(max(u.red - log_clip.red, u.green - log_clip.green), u.blue - log_clip.blue), 0.0F);
  const Evidence evidence = evidence_of(u, valid, trust * exponential(trust_power * fullness));
  const float light = whole * exponential(fullness);

  const float warmth = warmth_of(u), tint = tint_of(u);

  // clang-format off
  const float values[sample_values] = {evidence.first, evidence.mixed, evidence.second, evidence.first_load,
                                       evidence.second_load, brightness[at], warmth, tint, valid.red * valid.blue,
                                       whole, light, light * warmth, light * tint};
  // clang-format on
  UNROLLED for (int value = 0; value < sample_values; ++value) sums[value * gather_lanes] += values[value];
}

// The e-folds by which a node's mean reading of a colour lies under its clip level.
FUNCTION float room_of(ColourSample sample, Rgb log_clip, int colour) {
  const float reading = sample.brightness + chroma_offset(sample.read_warmth, sample.read_tint, colour);
  return max(channel(log_clip, colour) - reading, 0.0F);
}

FUNCTION float core_share(ColourSample sample, Rgb log_clip) {
  const Rgb rooms = {room_of(sample, log_clip, 0), room_of(sample, log_clip, 1), room_of(sample, log_clip, 2)};
  return exponential(-brightest(rooms) / core_room);
}

KERNEL void gather_colour(Group group, GLOBAL const Tile* tiles, Frame frame, int is_centred,
                          GLOBAL const float* mosaic, GLOBAL const int* filter, Grid grid, GLOBAL const NodeWord* words,
                          GLOBAL ColourSample* samples) {
  SHARED Photosite sites[gather_area], channels[3 * gather_area];
  SHARED float brightness[gather_area], sums[sample_values * gather_lanes];
  const Tile tile = tiles[group_index(group)];
  const Rgb log_clip = log_clip_levels(frame);
  FOR_LANES (i, sample_values * gather_lanes) sums[i] = 0;
  load_window(sites, tile, gather_halo, frame, mosaic, filter);
  interpolate_window(channels, brightness, sites, is_centred);

  for (int row = 0; row < chroma_pitch; ++row) {
    FOR_LANES_2D (x, node_row, tile_size, tile_nodes) {
      const int at = (node_row * chroma_pitch + row + gather_halo) * gather_side + x + gather_halo;
      add_photosite(sums + node_row * tile_size + x, channels, brightness, at, log_clip);
    }
  }
  SYNC();
  FOR_LANES (place, tile_nodes * tile_nodes) {
    const int node =
        node_at(grid, words, tile.x / chroma_pitch + place % tile_nodes, tile.y / chroma_pitch + place / tile_nodes);
    for (int value = 0; node >= 0 && value < sample_values; ++value) {
      float sum = 0;
      UNROLLED for (int x = 0; x < chroma_pitch; ++x) sum += sums[value * gather_lanes + place * chroma_pitch + x];
      ((GLOBAL float*)(samples + node))[value] = sum / (chroma_pitch * chroma_pitch);
    }
    if (node >= 0) samples[node].core = core_share(samples[node], log_clip);
  }
}
