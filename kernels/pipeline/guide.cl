// Step 3, the guided Laplacians. Every unclipped photosite reads the brightness, whatever its colour. A clipped one
// takes the brightness whose Laplacian continues theirs most smoothly, starting from the dome where no channel
// survived.

enum {
  guide_halo = 8,
  guide_side = tile_size + 2 * guide_halo,
  guide_area = guide_side * guide_side,
  dome_across = guide_side / dome_pitch + 2,
  dome_rows = 2 * (guide_side / chroma_pitch + 2) * guide_side  // where they follow the chroma's
};

FUNCTION float laplacian(LOCAL const float* plane, int at) {
  return 4 * plane[at] - ((plane[at - 1] + plane[at + 1]) + (plane[at - guide_side] + plane[at + guide_side]));
}

// How many colours have a clipped photosite among the nine around.
FUNCTION int count_clipped_colours(LOCAL const Photosite* sites, int at) {
  int colours = 0;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const Photosite site = sites[at + tap_offset(tap, guide_side)];
    colours |= (site & clipped_bit) << colour_of(site);
  }
  return (colours >> 2 & 1) + (colours >> 3 & 1) + (colours >> 4);
}

// A finished brightness is tagged with that count in place of its colour.
FUNCTION int clipped_channels(Photosite brightness) { return brightness & colour_bits; }

// The mean of the unclipped photosites around. Where every colour is clipped, the dome, which sinks to the saturated
// brightness beside them.
FUNCTION float first_guess(LOCAL const Photosite* sites, int at, float saturated, float dome) {
  float sum = 0, known = 0;
  UNROLLED for (int tap = 0; tap < 9; ++tap) {
    const Photosite site = sites[at + tap_offset(tap, guide_side)];
    const float weight = is_clipped(site) ? 0 : tap_weight(tap);
    sum += weight * value_of(site);
    known += weight;
  }
  const float in_core = saturated + max(dome - saturated, 0.0F) * exponential(-edge_fade * known);
  const float mean = known > 0 ? sum / max(known, 0.01F) : saturated;
  return count_clipped_colours(sites, at) == 3 ? in_core : mean;
}

// The brightness nearest to `wanted` that a photosite's reading allows.
FUNCTION float admissible(Photosite site, float wanted) {
  const float least = value_of(site), raised = max(wanted, least);
  return is_clipped(site) ? raised : least;
}

KERNEL void guide_brightness(Group group, GLOBAL const Tile* tiles, Frame frame, GLOBAL const float* mosaic,
                             GLOBAL const int* filter, Grid chroma_grid, GLOBAL const NodeWord* chroma_words,
                             GLOBAL const float* chroma, Grid dome_grid, GLOBAL const NodeWord* dome_words,
                             GLOBAL const float* dome, GLOBAL Photosite* tile_brightness) {
  SHARED Photosite sites[guide_area];
  SHARED float brightnesses[guide_area], scratch[guide_area], nodes[dome_across * dome_across];
  const Tile tile = tiles[group_index(group)];
  const Rgb log_clip = log_clip_levels(frame);
  load_window(sites, tile, guide_halo, frame, mosaic, filter);
  interpolate_chroma(scratch, nodes, tile, guide_halo, chroma_grid, chroma_words, chroma);
  interpolate_rows(scratch + dome_rows, nodes, tile, guide_halo, dome_pitch, dome_grid, dome_words, dome, 1, -4);
  subtract_chroma(sites, scratch, guide_halo);

  FOR_LANES (i, guide_area) brightnesses[i] = value_of(sites[i]);
  SYNC();
  FOR_LANES_WHERE (x, y, guide_side, guide_side, is_clipped(sites[y * guide_side + x])) {
    const int at = y * guide_side + x, inner = clamp(y, 2, guide_side - 3) * guide_side + x;
    const float saturated =
        saturated_brightness(log_clip, warmth_at(scratch, guide_halo, x, y), tint_at(scratch, guide_halo, x, y));
    const float guess =
        first_guess(sites, inner, saturated, between_rows(scratch + dome_rows, guide_halo, dome_pitch, x, y));
    brightnesses[at] = admissible(sites[at], guess);
  }

  // Projected gradient descent on |Laplacian|^2 + tension |gradient|^2. The window's left and right edges see each
  // other, which does not reach the tile.
  for (int sweep = 0; sweep < guide_sweeps; ++sweep) {
    const float step = chebyshev_step(sweep, softest_detail, 64 + 8 * guide_tension);
    // A sweep reaches two rows far, so the last ones leave out those that can no longer reach the tile.
    const int first = max(guide_halo - 2 * (guide_sweeps - 1 - sweep), 2) * guide_side, count = guide_area - 2 * first;
    SYNC();
    FOR_LANES (i, count + 2 * guide_side) {
      const int at = first - guide_side + i;
      scratch[at] = laplacian(brightnesses, at);
    }
    SYNC();
    FOR_LANES (i, count) {
      const int at = first + i;
      const float moved = brightnesses[at] - step * (laplacian(scratch, at) + guide_tension * scratch[at]);
      brightnesses[at] = admissible(sites[at], moved);
    }
  }
  SYNC();
  GLOBAL Photosite* result = tile_brightness + (Offset)group_index(group) * (tile_size * tile_size);
  FOR_LANES_2D (x, y, tile_size, tile_size) {
    const int at = (y + guide_halo) * guide_side + x + guide_halo;
    result[y * tile_size + x] = tagged(brightnesses[at], count_clipped_colours(sites, at) | (sites[at] & clipped_bit));
  }
}
