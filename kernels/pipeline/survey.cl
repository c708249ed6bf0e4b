// Measures the sensor on a sample of tiles: how its response bends near saturation, and how noisy it is there.
// The same patches serve outlook.cl.

enum {
  patch_size = filter_period,  // every patch holds the same pattern
  tile_patches = tile_size / patch_size
};

// Between two nearby patches, all channels change by about the same factor. Where the response bends, a channel changes
// less than the emptiest one does. Pairs are chosen by the channel's own change, so that those which just escape the
// clip are no flatter than the rest. `one` and `other` are shares of the clip levels.
FUNCTION void compare_patches(GLOBAL Survey* survey, LOCAL const float* one, LOCAL const float* other) {
  const int emptiest = emptiest_colour(one);
  const float reference = (one[emptiest] + other[emptiest]) / 2;
  if (!(reference > 0.05F && reference < rolloff_knee)) return;
  const float expected = (one[emptiest] - other[emptiest]) / reference;
  for (int colour = 0; colour < 3; ++colour) {
    const float reading = (one[colour] + other[colour]) / 2, change = (one[colour] - other[colour]) / reading;
    const float band = (reading - rolloff_knee) / rolloff_band + (float)linear_bands;
    const bool wanted =
        band >= 0 && band < (float)survey_bands && fabs(change) > least_change && fabs(change) < most_change;
    if (!wanted || colour == emptiest) continue;
    const float response = change * expected > 0 ? change / expected : 1e3F;  // as for an expected change near 0
    count_in(survey->responses[colour][(int)band], survey_bins, response * (float)bins_per_response);
  }
}

// The second difference across times that down is blind to gradients and to straight edges, and multiplies noise by 6.
FUNCTION void measure_noise(GLOBAL Survey* survey, LOCAL const float* shares, int at, int step) {
  float difference = 0;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    difference += (tap % 2 ? -16 : 16) * tap_weight(tap) * shares[at + step * tap_offset(tap, tile_size)];
  }
  if (!(shares[at] > 0.4F && shares[at] < 1 && fabs(difference) < 6)) return;
  const float noise = fabs(difference) / (6 * sqrt(shares[at]));  // as it would be at the clip level
  count_in(survey->noise, survey_bins, logarithm(max(noise / faintest_noise, 1.0F)) * (float)bins_per_noise_fold);
}

// One group takes every `tile_step`-th whole tile. Green recurs every `green_step` photosites.
KERNEL void survey_tiles(Group group, int tile_step, int green_step, Frame frame, GLOBAL const float* mosaic,
                         GLOBAL const int* filter, GLOBAL Survey* survey) {
  SHARED float shares[tile_size * tile_size];
  SHARED SurveyPatch patches[tile_patches * tile_patches];
  const int across = frame.width / tile_size, index = group_index(group) * tile_step;
  const int left = index % across * tile_size, top = index / across * tile_size;
  const Rgb log_clip = log_clip_levels(frame);
  GLOBAL const int* colours = colours_from(filter, left, top);
  GLOBAL const float* corner = mosaic + ((Offset)top * frame.stride + left);

  FOR_LANES_2D (x, y, tile_size, tile_size) {
    const float share = corner[(Offset)y * frame.stride + x] / channel(frame.clip, colours[y * filter_row + x]);
    shares[y * tile_size + x] = share < 1 ? max(share, 0.0F) : 1e6F;  // spoils every sum that it is part of
  }
  SYNC();
  FOR_LANES_2D (column, row, tile_patches, tile_patches) {
    float sums[3] = {0, 0, 0}, squares[3] = {0, 0, 0}, counts[3] = {0, 0, 0};
    for (int i = 0; i < patch_size * patch_size; ++i) {
      const int x = column * patch_size + i % patch_size, y = row * patch_size + i / patch_size;
      sums[colours[y * filter_row + x]] += shares[y * tile_size + x];
      squares[colours[y * filter_row + x]] += squared(shares[y * tile_size + x]);
      ++counts[colours[y * filter_row + x]];
    }
    LOCAL SurveyPatch* patch = patches + row * tile_patches + column;
    patch->roughness = 0;
    for (int colour = 0; colour < 3; ++colour) {
      patch->shares[colour] = sums[colour] / counts[colour];
      patch->roughness +=
          max(squares[colour] / counts[colour] / squared(patch->shares[colour] + darkest / 100) - 1, 0.0F) / 3;
    }
    judge_colour(patch, log_clip);
    const int y = row * patch_size + 3;
    for (int x = column * patch_size + 3; x < column * patch_size + 5; ++x) {
      if (colours[y * filter_row + x] == 1) measure_noise(survey, shares, y * tile_size + x, green_step);
    }
  }
  SYNC();
  for (int gap = 1; gap <= 2; ++gap) {
    FOR_LANES_2D (along, line, tile_patches - gap, tile_patches) {
      const int in_row = line * tile_patches + along, in_column = along * tile_patches + line;
      compare_patches(survey, patches[in_row].shares, patches[in_row + gap].shares);
      compare_patches(survey, patches[in_column].shares, patches[in_column + gap * tile_patches].shares);
    }
  }
  FOR_LANES (lane, 1) note_colours(survey, patches, tile_patches * tile_patches);
  FOR_LANES (line, tile_patches) {
    note_relief(survey, patches + line * tile_patches, patches + ((line + 1) * tile_patches - 1));
    note_relief(survey, patches + line, patches + (tile_patches - 1) * tile_patches + line);
  }
}

// Undoes the roll-off in a rectangle of readings that begins at (x, y) of the frame. One group takes a row.
KERNEL void straighten_rows(Group group, Area area, Response response, GLOBAL const int* filter, int channels,
                            int source_stride, GLOBAL const float* source, int target_stride, GLOBAL float* target) {
  const int y = group_index(group);
  GLOBAL const int* colours = colours_from(filter, area.x, area.y + y);
  source += (Offset)y * source_stride;
  target += (Offset)y * target_stride;
  for (int left = 0; channels == 1 && left < area.width; left += 40 * filter_period) {
    FOR_LANES (x, min(40 * filter_period, area.width - left)) {
      target[left + x] = straightened(response, source[left + x], channel(response.clip, colours[x]));
    }
  }
  FOR_LANES (i, channels == 1 ? 0 : area.width * channels) {
    const float straight = straightened(response, source[i], channel(response.clip, i % channels));
    target[i] = i % channels < 3 ? straight : source[i];
  }
}
